"""Whether a program runs the notebook, and not a person. nbgrader says so, and the grader too."""

import os

VARIABLE = "NBGRADER_EXECUTION"


def is_unattended() -> bool:
    return VARIABLE in os.environ


def is_validating() -> bool:
    """Whether `nbgrader validate` or a release runs the notebook. Both notice only errors."""
    return os.environ.get(VARIABLE) == "validate"
