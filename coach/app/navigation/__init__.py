"""The home screen, and the way from it to everything else."""
