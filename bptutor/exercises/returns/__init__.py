"""What a class hands in: whose each piece is, when it came, and its answers."""
