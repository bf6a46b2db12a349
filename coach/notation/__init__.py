"""Parsers for what people type. Each module starts with the grammar that it reads.

A parser returns a value or raises `CoachError`. Text with two meanings is refused, never guessed.
"""
