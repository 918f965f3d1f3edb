"""The released cells as the gradebook has them: their points, and the course's own text."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from nbformat import NotebookNode
from nbgrader import api, utils
from nbgrader.coursedir import CourseDirectory
from sqlalchemy import delete
lazy from nbgrader.preprocessors import SaveCells

from grader.course.errors import CourseError
from grader.course.folders import Course
from grader.gradebook.database import Gradebook
from source_helpers.copies.roles import flag


@dataclass(frozen=True)
class StoredNotebook:
    """By cell id. `locked` holds the read-only cells uncut, with their hidden tests."""

    name: str
    checksums: dict[str, str]
    points: dict[str, float]
    locked: dict[str, str]


def stored_notebooks(gradebook: Gradebook, assignment: str) -> list[StoredNotebook]:
    try:
        notebooks = gradebook.find_assignment(assignment).notebooks
    except api.MissingEntry:
        return []
    return [
        StoredNotebook(
            one.name,
            {cell.name: cell.checksum for cell in one.source_cells},
            {cell.name: cell.max_score for cell in (*one.grade_cells, *one.task_cells)},
            {cell.name: cell.source for cell in one.source_cells if cell.locked},
        )
        for one in notebooks
    ]


def store_cells(
    gradebook: Gradebook, coursedir: CourseDirectory, lesson: str, notebook: NotebookNode
) -> list[Path]:
    """Enter a lesson's cells as nbgrader does. Returns the backups that this made necessary."""
    found = gradebook.update_or_create_assignment(lesson).notebooks
    course, backups = Course(Path(coursedir.root)), []
    for stored in found:
        if stored.name == lesson and stored.submissions:
            backups += _migrate(gradebook, course, stored, notebook)
    gradebook.db.close()  # nbgrader opens the database again for itself.
    names = {"notebook": lesson, "assignment": lesson, "db_url": coursedir.db_url}
    SaveCells(config=coursedir.config).preprocess(notebook, {"nbgrader": names})
    return backups


def _migrate(
    gradebook: Gradebook, course: Course, stored: api.Notebook, notebook: NotebookNode
) -> list[Path]:
    """Add and remove cells, which nbgrader refuses once there are submissions. One transaction.

    The marks and comments of the cells that stay are not touched.
    """

    def cells_that(*roles: Callable[[NotebookNode], bool]) -> dict[str, NotebookNode]:
        return {flag(c, "grade_id"): c for c in notebook.cells if any(has(c) for has in roles)}

    sources = cells_that(utils.is_grade, utils.is_solution, utils.is_locked, utils.is_task)
    # For each table of cells: its rows now, the cells that it should have, and the students' rows.
    tables = [
        (api.SourceCell, stored.source_cells, sources, None),
        (api.GradeCell, stored.grade_cells, cells_that(utils.is_grade), api.Grade),
        (api.SolutionCell, stored.solution_cells, cells_that(utils.is_solution), api.Comment),
    ]
    if all({cell.name for cell in old} == new.keys() for _, old, new, _ in tables):
        return []
    if gradebook.engine.url.get_backend_name() != "sqlite":
        raise CourseError("Cells can be added or removed only in an SQLite gradebook.")
    backup = course.back_up(Path(gradebook.engine.url.database), "gradebook")

    db, submissions = gradebook.db, [one.id for one in stored.submissions]
    for model, old, new, students_row in tables:
        for cell in [cell for cell in old if cell.name not in new]:
            if students_row:
                db.execute(delete(students_row).where(students_row.cell_id == cell.id))
            db.delete(cell)
        for name in new.keys() - {cell.name for cell in old}:
            # These two may not be empty. nbgrader's `SaveCells` fills in the rest.
            required = {"cell_type": new[name].cell_type, "max_score": flag(new[name], "points")}
            columns = {key: value for key, value in required.items() if hasattr(model, key)}
            db.add(cell := model(id=api.new_uuid(), name=name, notebook_id=stored.id, **columns))
            db.flush()
            if students_row:
                db.add_all(students_row(cell_id=cell.id, notebook_id=one) for one in submissions)
    db.commit()
    return [backup]
