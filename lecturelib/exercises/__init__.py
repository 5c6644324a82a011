"""The book's code exercises and their marking.

Each module here whose name has no leading underscore declares the exercises of one chapter.
`_engine` marks the answers.
"""

from lecturelib._language import Text
from lecturelib.exercises._engine.marking import Verdict, check, mark
from lecturelib.exercises._exercise import Case, Exercise

__all__ = ["Case", "Exercise", "Text", "Verdict", "check", "mark"]
