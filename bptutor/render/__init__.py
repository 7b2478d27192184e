"""Documents in each format. A renderer holds no mathematics."""
