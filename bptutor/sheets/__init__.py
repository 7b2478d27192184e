"""Reading a learner's working, and a class's table."""
