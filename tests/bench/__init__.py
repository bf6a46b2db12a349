"""The benchmarks, each in the module of its name. docs/numbers.md has their figures."""

NAMES = (
    "solver",
    "responsiveness",
    "pacing",
    "history",
    "rounds",
    "simulator",
    "odds",
    "counters",
    "scheduler",
    "beginners",
    "speed",
    "sprints",
    "estimate",
    "readiness",
)
