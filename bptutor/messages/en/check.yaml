blank: Write each value after its colon. Lines that you leave empty are not marked.
no_mistake: No mistake was found.
first: "The first mistake: {name}"
next: "Another mistake: {name}"
written: The sheet has {value}. On the sheet's own numbers the line is this.
made_in: "It shows here first, but was made further up, in {name}."
coarse: "It has too few digits to show that it is right. Decimal places to give: {n}"
error_sign: Here the error is always the target minus the output, whichever sign δ has.
new_name: "This name means the value before the update. The value after it is {name}."
trivial: It rests on a wrong zero, which leaves nothing to work out, so it earns no credit.
spoiled: "It spoiled these, which are rightly worked from it: {names}"
spoiled_nothing: No other line follows from it.
convention: "The sheet is consistent under another book's convention. To mark it that way, set {settings}."
all: Every answer
score: "Score: {score} ({correct} correct, {follows} follow, {wrong} wrong)"
follows: A line that follows is rightly worked from an earlier mistake, and earns {credit}.
missed: "Left blank or unreadable, and earning nothing: {n}"
unreadable: "Not marked: {problem}"
class: "Class report: {title}"
mean: "Sheets: {n}. Mean score: {score}."
commonest: The commonest mistakes
ignored: "Columns that name no quantity, and were not marked: {columns}"
other_variant: "These answers fit another variant, {variant}."
about: "{student}: {remark}"
more: A report written to a file, and the gradebook, hold each student's feedback.
