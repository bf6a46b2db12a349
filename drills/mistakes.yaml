version: 1
about: What you have missed lately
only: mistakes
