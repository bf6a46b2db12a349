version: 1
about: What you get wrong, do slowly, or may forget
only: weak
