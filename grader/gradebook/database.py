"""Where the gradebook is, nbgrader's tables in it, and those that we add to them.

We use tables, because loading one of nbgrader's objects computes the totals of the whole class.
"""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nbgrader import api
from nbgrader.api import Gradebook as Gradebook
from nbgrader.coursedir import CourseDirectory
from sqlalchemy import (
    JSON,
    URL,
    Boolean,
    Column,
    Float,
    Index,
    MetaData,
    String,
    Table,
    Text,
    case,
    func,
    make_url,
    select,
)
from sqlalchemy.exc import DatabaseError

from grader.course.errors import BusyError
from grader.course.folders import Course

STUDENTS = api.Student.__table__
SUBMISSIONS = api.SubmittedAssignment.__table__
NOTEBOOKS = api.SubmittedNotebook.__table__
GRADES = api.Grade.__table__
COMMENTS = api.Comment.__table__

OUR_TABLES = MetaData()
BASES = Table(
    "mlcourse_basis",
    OUR_TABLES,
    Column("grade_id", String(32), primary_key=True),
    Column("last", JSON, nullable=False),
    Column("given_for", JSON),
    Column("hold", Text, nullable=False, default=""),
)
"""For each grade: what was last graded, what a marker's score was given for, and any doubt."""
INDEXES = [
    Index("mlcourse_holds", BASES.c.hold),
    Index("mlcourse_grades_of_notebook", GRADES.c.notebook_id),
    Index("mlcourse_comments_of_notebook", COMMENTS.c.notebook_id),
    Index("mlcourse_notebooks_of_submission", NOTEBOOKS.c.assignment_id),
]
"""Without those on nbgrader's tables, finding one student's marks passes over everyone's."""
SEEDS = Table("mlcourse_seed", OUR_TABLES, Column("seed", Text, nullable=False))
RUBRICS = Table(
    "mlcourse_rubric",
    OUR_TABLES,
    Column("cell_id", String(32), primary_key=True),
    Column("criteria", JSON, nullable=False),
    Column("scheme", Text, nullable=False),
    Column("out_of", Float, nullable=False),
    Column("is_shown", Boolean, nullable=False),
)
TICKS = Table(
    "mlcourse_ticks",
    OUR_TABLES,
    Column("grade_id", String(32), primary_key=True),
    Column("ticks", JSON, nullable=False),
)
OLD_COMMENTS = Table(
    "mlcourse_old_comment",
    OUR_TABLES,
    Column("comment_id", String(32), primary_key=True),
    Column("text", Text, nullable=False),
    Column("written_for", JSON, nullable=False),
)
"""A marker's comment as it stood when the answer changed under it."""
CLAIMS = Table(
    "mlcourse_claim",
    OUR_TABLES,
    Column("marker", String(64), primary_key=True),
    Column("work", String(64), nullable=False),
    Column("until", Float, nullable=False),
)
"""What each marking page has open, so that the others are given something else."""

COUNTED = func.coalesce(
    case((~GRADES.c.needs_manual_grade, GRADES.c.manual_score)), GRADES.c.auto_score, 0
) + func.coalesce(GRADES.c.extra_credit, 0)
"""A grade's points. A marker's score for an answer that has since changed waits to be confirmed."""
HELD = GRADES.c.id.in_(select(BASES.c.grade_id).where(BASES.c.hold > "").correlate(None))
"""Few are, and finding those by the index is far quicker than looking up each grade's basis."""
WAITING = GRADES.c.needs_manual_grade | (
    GRADES.c.manual_score.is_(None) & (GRADES.c.auto_score.is_(None) | HELD)
)
"""The formgrader clears its flag even when no score is entered. That decides nothing."""
TO_DECIDE = WAITING & (HELD | GRADES.c.manual_score.is_not(None))
"""It waits for more than a first marking."""
WITH_BASES = GRADES.outerjoin(BASES, BASES.c.grade_id == GRADES.c.id)


@contextmanager
def connect(coursedir: CourseDirectory) -> Iterator[Gradebook]:
    with plain_errors(coursedir), Gradebook(coursedir.db_url, coursedir.course_id) as gradebook:
        OUR_TABLES.create_all(gradebook.engine)
        for index in INDEXES:
            index.create(gradebook.engine, checkfirst=True)  # Its table may be older.
        yield gradebook


@contextmanager
def plain_errors(coursedir: CourseDirectory) -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        cause = str(error.orig)
        advice = "Close the program that has it open, and try again." if "locked" in cause else ""
        where = database_file(coursedir)
        raise BusyError(
            f"The gradebook {where} cannot be used: {cause}. {advice}".strip()
        ) from error


def database_file(coursedir: CourseDirectory) -> str:
    return make_url(coursedir.db_url).database or ""


def address_in(course: Course) -> str:
    """The address of a course's gradebook, in which a `?` or `%` of its path is only a character.

    nbgrader's own address ends at a `?`. A gradebook that it therefore left outside is copied in.
    """
    path = course.root / "gradebook.db"
    outside = Path(str(path).partition("?")[0])
    if not path.exists() and course.source.exists() and outside.is_file():
        shutil.copy(outside, path)
    return URL.create("sqlite", database=str(path)).render_as_string()


def assignment_names(gradebook: Gradebook) -> list[str]:
    return list(gradebook.db.scalars(select(api.Assignment.name)))
