"""What people type, read into values. Each module starts with the grammar that it reads.

A reader gives a value or raises `CoachError`. Text with two meanings is refused, never guessed.
"""
