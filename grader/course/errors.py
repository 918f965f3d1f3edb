"""The errors that a user reads as a sentence, and never as a traceback."""

import difflib
from collections.abc import Iterable

from source_helpers.copies.errors import UnusableError as UnusableError


class CourseError(Exception):
    """A problem that the user can mend. The command line shows the message and no traceback."""


class BusyError(CourseError):
    """The class's data cannot be used just now. The same request may work later."""


class WrongNotebookError(UnusableError):
    """What was handed in is a notebook, and not the one that was asked for."""


def suggestion(word: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(word, list(known), n=1, cutoff=0.5)
    return f" (did you mean {close[0]}?)" if close else ""
