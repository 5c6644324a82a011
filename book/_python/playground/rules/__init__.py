"""The book's rules in their plain forms. The page shows each file in its editor, and runs it.

A student reads them beside the picture, so lines stay within 60 characters and have no types.
"""
