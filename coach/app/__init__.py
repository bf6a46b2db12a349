"""The use cases. Each returns a result, or runs on a `Stage`; none draws anything."""
