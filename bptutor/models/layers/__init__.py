"""A network of layers, as textbooks have it."""
