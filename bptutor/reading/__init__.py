"""Text as people type it, turned into numbers, vectors and tables. Nothing here knows of networks."""
