"""Marking somebody's working, and finding where it went wrong and why."""
