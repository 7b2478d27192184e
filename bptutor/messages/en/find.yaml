welcome: >-
  Did an answer of yours come out wrong? Keep your working beside you. I will ask for a few of its earlier
  values, each of which halves the search, until we have the slip.
example: "First type that answer with its name, in this form: {line}"
title: Finding the slip
suspects: "Lines that could still hold it: {n}"
ask: With all the digits that you wrote, what did you get for {name}?
found: The slip is in {name}
or_skipped: It may also be in a line before it that you skipped.
accounts: "That slip accounts for your final answer: the rest follows from it."
another: >-
  That alone does not give your final answer, so it is repeated elsewhere or there is another. Enter looks
  on.
no_more: The rest follows from the slips that were found.
rounding: "{name} is rightly worked from your own earlier values. They were rounded too far, so carry more digits."
right: "That is right, so there is no slip to find: {value}"
waiting: Type your value, or s if your working has no such line.
name_it: To start a search, type a name, an equals sign and the value that you got.
verdict:
  fine: right
  off: off
  skipped: skipped
keys:
  start: NAME = VALUE · Tab completes a name · givens · ? help · q quit
  asking: s I have no such line · b back · givens · ? help · q quit
  found: why · b back · NAME = VALUE new search · q quit
help:
  skip: say that your working has no such line
  back: take back the last value
  why: see how a value is rightly made
  givens: see the scenario's numbers and settings
  quit: leave
