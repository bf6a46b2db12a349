"""What a count says about the shoe: systems, how often each count comes up, values and indices."""
