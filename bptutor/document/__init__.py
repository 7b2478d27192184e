"""What lessons and reports are made of, in no language or format yet."""
