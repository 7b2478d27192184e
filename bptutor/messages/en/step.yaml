welcome: We will do that one number at a time, in {n} steps. Type s to skip repeats.
welcome_quiz: Work out the marked value, and type it as a number, as arithmetic or as a formula.
another: "For another example, run 'bptutor step NAME'. 'bptutor list' has the names."
where: "{section} / {step}  ({place})"
keys:
  walk: Enter next · b back · s skip step · why · go NAME · ? help · q quit
  quiz: h hint · b back · s skip step · save · ? help · q quit
  end: That is the end. b back · go NAME · why NAME · save · q quit
  more: "There is more: Enter shows it, and q closes this."
  symbols: hint · show · back · skip · givens · save · help · quit
  rest: "There is more: Enter shows it."
help:
  next: see the next number
  answer: answer, with a number or with arithmetic
  back: go back one number
  skip: skip the rest of this step
  go: jump to a quantity, or to a step such as forward
  why: see what a number was made from
  givens: see the scenario's numbers and settings
  set: change a given or the rate, and see what moves
  undo: take back the last change
  hint: "get a hint: the idea, the rule, the numbers, the answer"
  show: see the answer
  save: keep your work as a sheet, to check or to resume
  help: see this list
  quit: leave
  names: Tab completes a name, and the up arrow brings back an earlier line.
  formula: answer with a formula in the scenario's names
  idea: have an idea explained, or list them all
unknown: That is not a command or a name. Type ? to see what is.
near: "That is not a command. Perhaps you meant this: {command}"
usage: "Type it like this: {usage}"
problem: "That did not work: {problem}"
walk_only: A quiz keeps to its scenario's numbers. To try other ones, run step without --quiz.
quiz_only: That is for the quiz. To take it, run step with --quiz.
not_settable: >-
  Only a given number can be set: a starting value, an input, a free target, or a rate
  that is not negative.
moved: "Values that moved: {count}"
can_undo: The file is unchanged. Type undo to take this back.
nothing_to_undo: There is no change to take back.
waiting: Type your value, or h for a hint.
no_question: No question is open here. Press Enter for the next.
right: "Right: {value}"
wrong: "Not yet, so try again. You gave {value}."
offer: "You have this kind of step. Type y to skip its repeats, or carry on. Repeats: {n}"
score: Your score by skill
practise: "Practise this next: {skill}"
all_right: Every answer was right at once. Try another example.
unsaved: Your answers are not saved. Type save to keep them, or q to leave without them.
exists: "That file exists, so choose another name: {file}"
saved: "Saved. To go on later, run the same command with {option}"
resumed: Welcome back. This is where you left off.
welcome_symbols: We will do that one formula at a time.
welcome_quiz_symbols: Type the marked derivative as a formula, in any of the graph's own names.
beginner: New to this? 'bptutor learn' starts from one weight.
other_question: That names another quantity. The question here is {name}.
one_entry: A whole array takes a formula. Numbers go in one entry at a time, and the next is {name}.
