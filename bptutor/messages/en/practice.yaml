worksheet: "{title}: worksheet {variant}"
key: "{title}: key {variant}"
name: "Name:"
task: "Work out each value below, and show your arithmetic. Decimal places to keep: {digits}"
answers: Answers
