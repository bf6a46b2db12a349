"""The home screen, and the menus that lead from it to everything else."""
