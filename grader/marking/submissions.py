"""Who has handed in what, and when, in the course's own layout."""

import glob
import re
from collections import defaultdict
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path

from nbgrader.coursedir import CourseDirectory
from nbgrader.utils import parse_utc

from grader.course.errors import UnusableError
from grader.course.files import TIMESTAMP

ANY_ANSWER = "*"
"""What an attempt may hold whose files cannot be read as a notebook."""


def handed_in(coursedir: CourseDirectory, step: str = "submitted") -> dict[str, list[str]]:
    """For each assignment, the students who have a folder under `step`, such as "autograded"."""
    directory = getattr(coursedir, f"{step}_directory")
    # By default this is "/course/submitted/<student>/<assignment>".
    layout = coursedir.format_path(directory, "<student>", "<assignment>")
    wildcards, pattern = glob.escape(layout), re.escape(layout)
    for part in ("student", "assignment"):
        wildcards = wildcards.replace(f"<{part}>", "*")
        pattern = pattern.replace(f"<{part}>", f"(?P<{part}>.+)")

    students = defaultdict(list)
    excluded = coursedir.student_id_exclude.split(",")
    for folder in glob.glob(wildcards):  # noqa: PTH207 - the layout may be an absolute path
        found = re.fullmatch(pattern, folder)
        if found and found["student"] not in excluded and Path(folder).is_dir():
            students[found["assignment"]].append(found["student"])
    return {assignment: sorted(names) for assignment, names in sorted(students.items())}


def read_timestamp(files: Mapping[str, Path]) -> datetime | None:
    """Read it as nbgrader does: the formgrader compares its own reading with the stored one."""
    if TIMESTAMP not in files:
        return None
    try:
        text = files[TIMESTAMP].read_text(encoding="utf-8").strip()
        return parse_utc(text) if text else None
    except ValueError, OverflowError:
        raise UnusableError("timestamp.txt does not hold a date and time") from None
