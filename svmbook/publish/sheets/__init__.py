"""Marked work from a book's own questions: sheets, quiz files and notebooks. It needs no build.

This file imports nothing, so that the command can read its options, or list, at once.
"""

FORMATS = ("pdf", "html", "moodle", "qti", "notebook")
