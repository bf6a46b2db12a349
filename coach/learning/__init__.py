"""What a player knows: items, memory, the learner, the scheduler and progress."""
