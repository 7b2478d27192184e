"""The state of `step`, and the answer to "why?". Nothing here does any I/O."""
