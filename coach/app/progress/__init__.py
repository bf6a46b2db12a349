"""Where the player stands, what a visit may cost them, and their history and settings."""
