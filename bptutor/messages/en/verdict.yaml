correct: correct
follows: follows
wrong: wrong
