"""The use cases: what each command does. Each returns a result or runs on a `Stage`.

None of them draws anything.
"""
