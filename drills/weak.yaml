version: 1
about: What you get wrong, do slowly, or have let fade
only: weak
