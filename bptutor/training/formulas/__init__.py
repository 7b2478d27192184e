"""The engine's formulas, made quick enough to work a million times."""
