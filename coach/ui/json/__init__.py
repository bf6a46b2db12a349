"""Every JSON document that coach writes, each with its type. docs/interfaces.md describes them.

Other programs rely on the fields' names: add fields, but never rename one.
"""
