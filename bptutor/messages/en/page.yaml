network: The network, with its weights
previous: Previous
next: Next
all: Show all
close: Close
projector: Projector
steps: Steps
keys: Arrow keys step.
hint: Choose an underlined number to see where it came from.
given: is given.
elsewhere: is computed in a part of the lesson that this page leaves out.
