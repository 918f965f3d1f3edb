"""Build a lesson's notebooks, files and recorded checks, and enter it in the gradebook.

Nothing is written until every step that could refuse the lesson has passed.
"""

import contextlib
from dataclasses import dataclass, field, replace
from pathlib import Path

from nbformat import NotebookNode
from nbgrader.coursedir import CourseDirectory

from grader.authoring.candidates import DeclaredTest, refuse_leaks
from grader.authoring.checks_file import Checks, load_checks
from grader.authoring.demo_outputs import recordings_of, show_in
from grader.authoring.demo_sources import demo_sources
from grader.authoring.lesson_files import fingerprint_lesson
from grader.authoring.model_trials import DeclaredModel
from grader.authoring.questions import refuse_moved_questions
from grader.authoring.recording import record_hidden, record_visible, same_record
from grader.authoring.shipping import files_to_ship, fingerprint_checks
from grader.authoring.source import Source, read_source
from grader.authoring.stripping import Stripped, strip_solutions
from grader.authoring.trial_run import fingerprint_run, run_solved
from grader.course.errors import CourseError
from grader.course.files import write_atomically, write_if_different
from grader.course.folders import Course
from grader.course.nbgrader_config import course_directory
from grader.gradebook.cells import store_cells
from grader.gradebook.database import Gradebook
from grader.gradebook.opening import open_gradebook
from grader.gradebook.seed import hidden_seed
from grader.notebook.generated import carry_history, write_generated
from grader.running.options import Grading
from source_helpers.cells.imports import working_in
from source_helpers.checking.records import (
    Measures,
    Record,
    dump_record,
    load_measures,
    load_record,
    measures_path,
    record_path,
)
from source_helpers.copies.release_record import ReleaseRecord, files_beside
from source_helpers.copies.roles import flag
from source_helpers.recordings import Recording, dump_recordings, load_recordings, recordings_path


@dataclass
class ReleaseResult:
    """`kept` are backups: of edited notebooks, or of a migrated gradebook."""

    exercises: int
    points: float
    files: list[str]
    """The author's files that go out with the notebook."""
    changed: bool = False
    kept: list[Path] = field(default_factory=list)


@dataclass(frozen=True)
class BuiltLesson:
    """A lesson made from its folder, and not yet written anywhere."""

    source: Source
    files: dict[str, Path]
    visible: Record
    hidden: Record
    stripped: Stripped
    recordings: list[Recording]
    """Those of the last release, until the solved notebook is run."""


def build(coursedir: CourseDirectory, gradebook: Gradebook, lesson: str) -> BuiltLesson:
    course = Course(Path(coursedir.root))
    checks = load_checks(course.solutions / lesson)
    source = read_source(course.solutions / lesson)
    _match(source, checks)
    refuse_moved_questions(course, source)
    files = files_to_ship(source)
    with working_in(checks.folder):
        visible = record_visible(checks, source.points)
        hidden = record_hidden(checks, visible, hidden_seed(gradebook, course))
    for declared in checks.exercises.values():
        if isinstance(declared, DeclaredTest):
            refuse_leaks(declared, _released(course) | {lesson: (visible, checks.measures)})
        elif isinstance(declared, DeclaredModel):
            declared.refuse_leaks(files.values())
    recordings = load_recordings(course.notebooks / lesson, lesson)
    return BuiltLesson(
        source, files, visible, hidden, strip_solutions(coursedir, source), recordings
    )


def _released(course: Course) -> dict[str, tuple[Record, Measures]]:
    folders = [course.notebooks / lesson for lesson in course.lessons(course.notebooks)]
    return {
        one.name: (load_record(one, one.name), load_measures(measures_path(one, one.name)))
        for one in folders
        if record_path(one, one.name).exists()
    }


def release(course: Course, lesson: str) -> ReleaseResult:
    """Write notebooks/, source/, private/ and the gradebook for a lesson."""
    coursedir, published = course_directory(course), course.released_notebook(lesson)
    with open_gradebook(coursedir) as gradebook:
        built = build(coursedir, gradebook, lesson)
        source, student = built.source, built.stripped.for_student
        code = fingerprint_run(source, built.visible, built.files)
        sources = demo_sources(source, built.files)
        recorded = [one.source for one in built.recordings]
        if code != ReleaseRecord.read(published).ran or recorded != list(sources.values()):
            options = Grading(config=coursedir.config)
            outputs = run_solved(course, source, student, built.visible, built.files, options)
            recordings = recordings_of(source.notebook, sources, outputs, built.recordings)
            built = replace(built, recordings=recordings)

        points = sum(flag(cell, "points") or 0 for cell in student.cells)
        done = ReleaseResult(len(source.points), points, list(built.files))
        done.kept += store_cells(gradebook, coursedir, lesson, built.stripped.for_gradebook)
    student.metadata.mlcourse.ran = code
    student.metadata.mlcourse.checks = fingerprint_checks(source)
    show_in(student, sources, built.recordings, built.visible)
    carry_history(published, student)
    done.changed = _write_folder(course, published, student, built, done.kept)
    write_instructors_files(course, built, done.kept)
    return done


def write_instructors_files(course: Course, built: BuiltLesson, kept: list[Path]) -> None:
    """The solved notebook comes last: it says that all the rest was made from today's folder."""
    lesson, notebook = built.source.path.stem, built.source.notebook
    _write_record(course.private, lesson, built.hidden)
    notebook.metadata.mlcourse.checks = fingerprint_checks(built.source)
    notebook.metadata.mlcourse.made_from = fingerprint_lesson(course, lesson)
    _write_folder(course, course.solved_notebook(lesson), notebook, built, kept)


def _match(source: Source, checks: Checks) -> None:
    path = checks.folder / "checks.py"
    if missing := source.points.keys() - checks.exercises.keys():
        raise CourseError(f"{path}:1: nothing is declared for {', '.join(sorted(missing))}.")
    for name, declared in checks.exercises.items():
        if name not in source.points:
            raise CourseError(f"{declared.place}: the cell of {name} has no `points=N` tag.")
        if name in source.repairs and not declared.is_repair:
            raise CourseError(f"{declared.place}: {name} has faulty code. Use `checks.repair`.")


def _write_folder(
    course: Course, path: Path, notebook: NotebookNode, built: BuiltLesson, kept: list[Path]
) -> bool:
    """Write a notebook to `path`, with its files beside it. Returns whether anything changed."""
    folder, lesson, files = path.parent, path.stem, built.files
    recordings = recordings_path(folder, lesson)
    names = sorted([*files, record_path(folder, lesson).name, recordings.name])
    for name, withdrawn in files_beside(path).items():
        if name not in names:
            withdrawn.unlink(missing_ok=True)
    changes = [write_if_different(folder / name, file.read_bytes()) for name, file in files.items()]
    changes.append(_write_record(folder, lesson, built.visible))
    changes.append(write_if_different(recordings, dump_recordings(built.recordings).encode()))
    notebook.metadata.mlcourse.files = names
    changes.append(write_generated(course, path, notebook, kept))
    return any(changes)


def _write_record(folder: Path, lesson: str, record: Record) -> bool:
    with contextlib.suppress(FileNotFoundError, ValueError):
        if same_record(load_record(folder, lesson), record):
            return False
    write_atomically(record_path(folder, lesson), dump_record(record).encode())
    return True
