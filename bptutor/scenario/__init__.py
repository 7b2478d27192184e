"""A scenario: the network, its examples and the book's conventions, as loaded from YAML."""
