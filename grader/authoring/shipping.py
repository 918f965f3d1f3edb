"""Which files of a lesson's folder go to students: all but the private ones."""

import contextlib
import re
import tarfile
import zipfile
from collections.abc import Container, Iterator, Mapping
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from grader.authoring.lesson_files import authors_files
from grader.authoring.source import SOLUTION_MARKS, Source
from grader.course.errors import CourseError
from grader.course.files import fingerprint_files
from source_helpers.checking.records import measures_path, record_path
from source_helpers.copies.handout_form import PICTURE
from source_helpers.copies.release_record import ReleaseRecord, files_beside
from source_helpers.copies.roles import is_answer
from source_helpers.recordings import recordings_path

PRIVATE = ("{lesson}.*", "checks.py", "private", "*.ipynb")
TELLING_NAMES = ("solution*", "*[!a-z]solution*", "*answer*", "*marking*", "*mark?scheme*")


def files_to_ship(source: Source) -> dict[str, Path]:
    """By the names that they have beside the student's notebook."""
    folder = source.path.parent
    unshipped = [pattern.format(lesson=folder.name) for pattern in (*PRIVATE, *TELLING_NAMES)]
    files = authors_files(folder, unshipped)
    for path in files.values():
        _refuse_solutions(path, source)
    _refuse_missing_files(source, files)
    if measures := files.pop("measures.py", None):
        files[measures_path(folder, folder.name).name] = measures
    return files


def fingerprint_checks(source: Source) -> str:
    """Of what decides marks and does not ship: the exercises' code, `checks.py` and private/."""
    folder = source.path.parent
    code = [cell.source for cell in source.notebook.cells if cell.id in source.points]
    private = fingerprint_files(authors_files(folder / "private"), ascii([code, source.starts]))
    checks = {path.name: path for path in folder.glob("checks.py")}
    return fingerprint_files(checks, private)[:16]


def are_checks_released(source: Source, notebook: Path) -> bool:
    return ReleaseRecord.read(notebook).checks in ("", fingerprint_checks(source))


def are_shipped(files: Mapping[str, Path], notebook: Path) -> bool:
    """Whether these, and no other files of the author's, lie beside a released notebook."""
    shipped = files_beside(notebook)
    for generated in (record_path, recordings_path):
        shipped.pop(generated(notebook.parent, notebook.stem).name, None)
    return shipped.keys() == files.keys() and all(
        path.is_file() and path.read_bytes() == files[name].read_bytes()
        for name, path in shipped.items()
    )


def _refuse_solutions(path: Path, source: Source) -> None:
    """A spare copy of the lesson or its checks, under any name, must not go out."""
    answers = [rf"\bdef {name}\(" for name in source.points]
    signs = "|".join([SOLUTION_MARKS.pattern, r"\bgrader\.authoring\b", *answers])
    for name, content in _contents(path):
        if found := re.search(signs.encode(), content):
            line = content.count(b"\n", 0, found.start()) + 1
            raise CourseError(
                f"{name}:{line}: students would get this file, and `{found[0].decode()}` looks "
                f"like a solution. Move it to {source.path.parent / 'private'}, or change the line."
            )


def _contents(path: Path) -> Iterator[tuple[Path, bytes]]:
    """A file, and if it is an archive, each file in it."""
    yield path, path.read_bytes()
    if zipfile.is_zipfile(path):
        with contextlib.suppress(zipfile.BadZipFile, RuntimeError), zipfile.ZipFile(path) as zipped:
            yield from ((path / name, zipped.read(name)) for name in zipped.namelist())
    elif tarfile.is_tarfile(path):
        with tarfile.open(path) as tar:
            for member in tar:
                if member.isfile() and (file := tar.extractfile(member)):
                    yield path / member.name, file.read()


def _refuse_missing_files(source: Source, files: Container[str]) -> None:
    """A picture that does not ship, or a path that leads into the author's own course."""
    for cell in source.notebook.cells:
        problems = {
            found.start(): f"the file at {found[0]}. Name it as seen from the lesson's folder"
            for found in re.finditer(re.escape(str(source.path.parents[1])), cell.source)
        }
        if cell.cell_type == "markdown" and not is_answer(cell):
            for found in PICTURE.finditer(cell.source):
                name = PurePosixPath(unquote(found["markdown"] or found["html"])).as_posix()
                if name not in files:
                    problems[found.start()] = f"the picture {name}. Put it in the lesson's folder"
        for start, problem in problems.items():
            line = source.lines[cell.id] + 1 + cell.source.count("\n", 0, start)
            raise CourseError(f"{source.path}:{line}: students would not get {problem}.")
