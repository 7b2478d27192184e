quantity: quantity
working: working
result: result
before: before
after: after
name: name
title: title
network: network
written: written
exact: exact
verdict: verdict
because: because of
student: student
students: students
score: score
wrong: wrong
missed: blank
first: first mistake
mistake: mistake
mostly: mostly at
skill: skill
at_once: right at once
type: type
effect: to
loss: loss
accuracy: accuracy
example: example
id: id
