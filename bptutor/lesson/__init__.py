"""A trace, told as a textbook would tell it."""
