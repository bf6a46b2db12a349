"""Every JSON document that coach writes, each with its type. docs/interfaces.md promises them.

A field's name is a promise: add fields, and never rename one.
"""
