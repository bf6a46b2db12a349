"""The model of what a player knows, the choice of what to ask next, and their progress."""
