"""One assignment's grades within one transaction: read them, and write what people enter."""

import time
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    Table,
    bindparam,
    case,
    delete,
    func,
    insert,
    select,
    update,
)

from grader.gradebook.basis import Basis, Mark, Standing
from grader.gradebook.database import (
    BASES,
    CLAIMS,
    COMMENTS,
    COUNTED,
    GRADES,
    NOTEBOOKS,
    OLD_COMMENTS,
    RUBRICS,
    SUBMISSIONS,
    TICKS,
    TO_DECIDE,
    WAITING,
    WITH_BASES,
)
from grader.gradebook.grades import CellKey, Comment, Grade
from grader.gradebook.penalties import Penalties
from grader.gradebook.rubrics import Criterion, Rubric, Ticks

CLAIM_SECONDS = 300
HANDED_IN = NOTEBOOKS.join(SUBMISSIONS)
WORK = func.coalesce(
    BASES.c.last["answer"].as_string() + BASES.c.last["around"].as_string(), GRADES.c.id
)


@dataclass(frozen=True)
class Layout:
    """The ids of an assignment, of its marked cells, and of the answers that each judges."""

    assignment: str
    marked: Mapping[CellKey, str]
    answers: Mapping[CellKey, Sequence[str]]


class Slot(NamedTuple):
    """Enough of a grade to put a whole class in order. Equal answers have the same `work`."""

    grade: str
    student: str
    submission: str
    cell: CellKey
    work: str
    is_unmarked: bool


class Ledger:
    def __init__(self, db: Connection, layout: Layout, penalties: Penalties) -> None:
        self._db, self._layout, self._penalties = db, layout, penalties
        self._cells = {cell_id: key for key, cell_id in layout.marked.items()}
        self._this_assignment = SUBMISSIONS.c.assignment_id == layout.assignment
        self._same_text: dict[tuple[CellKey, str], list[str]] = {}
        """It takes a pass over the class to find, and only grading can change it."""

    def _of_grades(self, *columns: Any) -> Select[*tuple[Any, ...]]:
        return select(*columns).select_from(WITH_BASES.join(HANDED_IN))

    def grades(
        self, students: Collection[str] | None = None, cell: CellKey | None = None
    ) -> list[Grade]:
        whose = [] if students is None else [SUBMISSIONS.c.student_id.in_(students)]
        cells = [cell] if cell else list(self._layout.marked)
        comments = self._comments(whose, cells)
        counted = COUNTED.label("counted"), WAITING.label("waiting")
        query = (
            self._of_grades(SUBMISSIONS.c.student_id, GRADES, BASES, TICKS.c.ticks, *counted)
            .outerjoin(TICKS, TICKS.c.grade_id == GRADES.c.id)
            .where(*whose, GRADES.c.cell_id.in_([self._layout.marked[one] for one in cells]))
        )
        grades = []
        for row in self._db.execute(query):
            key, standing = self._cells[row.cell_id], standing_in(row)
            theirs = tuple(comments[row.student_id, one] for one in self._layout.answers[key])
            ticks = _ticks(row.ticks, standing)
            marks = row.counted, bool(row.waiting), standing, row.extra_credit or 0, ticks
            grades.append(Grade(row.id, row.student_id, key, *marks, theirs))
        return grades

    def _comments(
        self, whose: Sequence[ColumnElement[bool]], cells: Sequence[CellKey]
    ) -> dict[tuple[str, str], Comment]:
        answers = [one for cell in cells for one in self._layout.answers[cell]]
        query = (
            select(SUBMISSIONS.c.student_id, COMMENTS, OLD_COMMENTS)
            .select_from(COMMENTS.join(HANDED_IN))
            .outerjoin(OLD_COMMENTS, OLD_COMMENTS.c.comment_id == COMMENTS.c.id)
            .where(self._this_assignment, *whose, COMMENTS.c.cell_id.in_(answers))
        )
        found = {}
        for row in self._db.execute(query):
            text = row.manual_comment or ""
            written_for = Basis(**row.written_for) if text == row.text else None
            found[row.student_id, row.cell_id] = Comment(row.id, text, written_for)
        return found

    def comments_on(self, cell: CellKey) -> list[str]:
        """Across the class."""
        where = COMMENTS.c.cell_id.in_(self._layout.answers[cell]), COMMENTS.c.manual_comment != ""
        return list(self._db.scalars(select(COMMENTS.c.manual_comment).where(*where)))

    def put(self, grades: Sequence[Grade]) -> None:
        """Write what people have entered for these, as the formgrader would, and the ticks."""
        scores = [
            {
                "row": one.id,
                "manual_score": one.standing.manual,
                "needs_manual_grade": one.standing.flagged,
            }
            for one in grades
        ]
        self._update(GRADES.c.id, scores)
        given = [(one.id, one.standing.given_for) for one in grades]
        self._update(BASES.c.grade_id, [{"row": k, "given_for": v and asdict(v)} for k, v in given])
        ticks = {one.id: {"ticks": asdict(one.ticks)} if one.ticks else None for one in grades}
        self._replace(TICKS, ticks)
        comments = [comment for one in grades for comment in one.comments]
        self._update(
            COMMENTS.c.id, [{"row": c.id, "manual_comment": c.text or None} for c in comments]
        )
        self._date_comments(comments)
        theirs = SUBMISSIONS.c.student_id.in_({one.student for one in grades})
        self._penalties.settle(self._db, self._this_assignment & theirs)

    def _date_comments(self, comments: Sequence[Comment]) -> None:
        """Record which answer each was written for."""
        rows = {
            one.id: {"text": one.text, "written_for": asdict(one.written_for)}
            if one.written_for
            else None
            for one in comments
        }
        self._replace(OLD_COMMENTS, rows)

    def keep_comments_with(self, student: str, cell: CellKey) -> None:
        """Before an answer is replaced: its comments are not about the next one."""
        for grade in self.grades([student], cell):
            fresh = (one for one in grade.comments if one.text and not one.written_for)
            self._date_comments([replace(one, written_for=grade.basis) for one in fresh])

    def _update(self, key: Any, rows: Sequence[Mapping[str, Any]]) -> None:
        if rows:
            self._db.execute(update(key.table).where(key == bindparam("row")), rows)

    def _replace(self, table: Table, rows: Mapping[str, Mapping[str, Any] | None]) -> None:
        """By their primary key. None removes a row."""
        [key] = table.primary_key
        if rows:
            self._db.execute(
                delete(table).where(key == bindparam("row")), [{"row": k} for k in rows]
            )
        if new := [{key.name: name, **row} for name, row in rows.items() if row]:
            self._db.execute(insert(table), new)

    def rubrics(self) -> dict[CellKey, Rubric]:
        """Those that have been used or changed."""
        rows = self._db.execute(select(RUBRICS).where(RUBRICS.c.cell_id.in_(self._cells)))
        return {
            self._cells[row.cell_id]: Rubric(
                tuple(Criterion(**one) for one in row.criteria if "text" in one),
                row.scheme,
                row.out_of,
                row.is_shown,
                max((one["number"] for one in row.criteria), default=0),
            )
            for row in rows
        }

    def put_rubric(self, cell: CellKey, rubric: Rubric) -> None:
        """If the criterion with the last number has been removed, that number is stored alone."""
        row = asdict(rubric)
        if (spent := row.pop("spent")) > max(rubric.numbers, default=0):
            row["criteria"] += ({"number": spent},)
        self._replace(RUBRICS, {self._layout.marked[cell]: row})

    def slot(self, grade: str) -> Slot | None:
        return next(iter(self._slots((GRADES.c.id == grade) & self._this_assignment)), None)

    def slots_of(self, cell: CellKey) -> list[Slot]:
        slots = self._slots(GRADES.c.cell_id == self._layout.marked[cell])
        same_text = defaultdict(list)
        for one in slots:
            same_text[cell, one.work].append(one.student)
        self._same_text |= same_text
        return slots

    def students_with(self, slot: Slot) -> list[str]:
        """Those whose answer has the same text."""
        if (key := (slot.cell, slot.work)) not in self._same_text:
            same = (GRADES.c.cell_id == self._layout.marked[slot.cell]) & (slot.work == WORK)
            self._same_text[key] = [one.student for one in self._slots(same)]
        return self._same_text[key]

    def slots_to_decide(self) -> list[Slot]:
        return self._slots(GRADES.c.cell_id.in_(self._cells) & TO_DECIDE)

    def _slots(self, which: ColumnElement[bool]) -> list[Slot]:
        who = GRADES.c.id, SUBMISSIONS.c.student_id, SUBMISSIONS.c.id, GRADES.c.cell_id
        query = self._of_grades(*who, WORK, WAITING & ~TO_DECIDE).where(which)
        return [
            Slot(grade, student, submission, self._cells[cell], work, bool(unmarked))
            for grade, student, submission, cell, work, unmarked in self._db.execute(query).all()
        ]

    def waiting(self, left_out: Collection[str]) -> tuple[Counter[CellKey], set[str]]:
        """How many answers to each question are unmarked, and who has a mark to be decided."""
        held = case((TO_DECIDE, SUBMISSIONS.c.student_id)).label("held")
        query = (
            select(GRADES.c.cell_id, held, func.count())
            .select_from(GRADES.join(HANDED_IN))
            .where(GRADES.c.cell_id.in_(self._cells), WAITING)
            .where(SUBMISSIONS.c.student_id.not_in(left_out))
        )
        rows = self._db.execute(query.group_by(GRADES.c.cell_id, held)).all()
        unmarked = {self._cells[cell]: count for cell, student, count in rows if not student}
        return Counter(unmarked), {student for _, student, _ in rows if student}

    def flagged(self) -> set[str]:
        """The students whom a marker has flagged, here or in the formgrader."""
        query = select(SUBMISSIONS.c.student_id).select_from(HANDED_IN)
        return set(self._db.scalars(query.where(self._this_assignment, NOTEBOOKS.c.flagged)))

    def flag(self, students: Collection[str], flagged: bool) -> None:
        theirs = self._this_assignment, SUBMISSIONS.c.student_id.in_(students)
        which = NOTEBOOKS.c.assignment_id.in_(select(SUBMISSIONS.c.id).where(*theirs))
        self._db.execute(update(NOTEBOOKS).where(which).values(flagged=flagged))

    def claim(self, marker: str, work: str) -> None:
        self._db.execute(delete(CLAIMS).where(CLAIMS.c.until < time.time()))
        self._replace(CLAIMS, {marker: {"work": work, "until": time.time() + CLAIM_SECONDS}})

    def claimed_by_others(self, marker: str) -> set[str]:
        others = CLAIMS.c.marker != marker, CLAIMS.c.until >= time.time()
        return set(self._db.scalars(select(CLAIMS.c.work).where(*others)))


def standing_in(row: Any) -> Standing:
    """From a row with the columns of a grade and of its basis."""
    last = Mark(Basis(**row.last), row.hold) if row.last else None
    given_for = Basis(**row.given_for) if row.given_for else None
    return Standing(last, row.manual_score, row.needs_manual_grade, given_for)


def _ticks(stored: Any, standing: Standing) -> Ticks | None:
    if not (stored and standing.last):
        return None
    read = {"numbers": tuple(stored["numbers"]), "given_for": Basis(**stored["given_for"])}
    ticks = Ticks(**stored | read)
    return ticks if ticks.count_for(standing.manual, standing.last.basis) else None
