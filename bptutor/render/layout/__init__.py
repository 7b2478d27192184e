"""Where the parts of a drawing go, worked out once for every format."""
