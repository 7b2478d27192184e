lesson: Lesson
rest: Other lines
change: Change any yellow cell. Every other number is a formula, and follows.
about_rest: >-
  Values that the lesson uses without showing them, and parts of formulas that are too long for one cell.
part: part of {name}
