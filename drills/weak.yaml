version: 1
about: What you answer wrongly or slowly, or have let fade
only: weak
