"""The zip of released lessons that a class gets."""

import io
import secrets
import zipfile
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from grader.authoring.distribution import HELPERS, TEMPLATES
from grader.authoring.outgoing import files_for_students
from grader.course.files import files_in, write_atomically
from grader.course.folders import Course
from source_helpers.copies.handout_form import released_path


def write_class_zip(course: Course, lessons: Sequence[str], path: Path) -> None:
    """A folder for each lesson, beside `source_helpers`: nothing of ours has to be installed.

    No two zips unpack to the same folder, so "replace all" cannot reach a student's answers.
    """
    top = f"mlcourse_{path.stem}_{date.today()}_{secrets.token_hex(2)}"
    files = {f"source_helpers/{name}": file for name, file in files_in(HELPERS).items()}
    files["README.txt"] = TEMPLATES / "zip_readme.txt"
    for lesson in lessons:
        own = files_for_students(course, lesson)
        own[released_path(Path(), lesson).name] = course.released_notebook(lesson)
        own["source_helpers.py"] = TEMPLATES / "find_helpers.py"
        files |= {f"{lesson}/{name}": file for name, file in own.items()}
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, file in sorted(files.items()):
            entry = zipfile.ZipInfo(f"{top}/{name}")
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, file.read_bytes(), zipfile.ZIP_DEFLATED)
    write_atomically(path, content.getvalue())
