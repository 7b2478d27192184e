network: The network, with its weights
previous: Previous
next: Next
all: Show all
close: Close
hint: Arrow keys step. Choose a number to see where it came from.
given: is given.
