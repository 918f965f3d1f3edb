"""One screen of marking: an answer, and those that are marked with it."""

import functools
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.course.errors import CourseError
from grader.gradebook.basis import fingerprint
from grader.gradebook.grades import Grade, Version
from grader.gradebook.ledger import Ledger, Slot
from grader.gradebook.rubrics import Rubric
from grader.marking.assignment import Assignment
from grader.marking.excerpts import Excerpt, Excerpts
from grader.marking.graded import read_graded
from grader.marking.items import Item
from grader.marking.schemes import Scheme, schemes_of
from grader.notebook.rebuilt import Attachments
from source_helpers.copies.roles import is_answer


@dataclass(frozen=True)
class Card:
    slot: Slot
    item: Item
    grade: Grade
    excerpts: Excerpts | None
    """None while the notebook is not the one that the gradebook has marks for."""
    scheme: Scheme
    rubric: Rubric
    twins: list[Grade]
    """The grades that an action changes: this one, and those that differ from it in nothing."""
    precedent: Grade | None
    """An identical answer that was marked before this one came in."""

    @property
    def version(self) -> Version:
        return self.grade.version if self.excerpts else Version()

    @property
    def cells(self) -> list[Excerpt]:
        return self.excerpts.of(self.item) if self.excerpts else []

    @property
    def pictures(self) -> Attachments:
        return self.excerpts.work.pictures if self.excerpts else {}

    @property
    def proposed(self) -> float | None:
        """The score that accepting gives."""
        score = self.precedent.standing.manual if self.precedent else self.grade.proposed
        return score if score is not None and score <= self.item.points else None


@dataclass(frozen=True)
class Pile:
    """Answers to one question as the gradebook had them, by the id of each grade."""

    item: Item
    rubric: Rubric
    slots: Mapping[str, Slot]
    grades: Mapping[str, Grade]
    same_text: Mapping[str, Sequence[Grade]]
    """By a slot's `work`."""


class Cards:
    def __init__(self, assignment: Assignment) -> None:
        self._assignment, self._schemes = assignment, schemes_of(assignment)
        self._items = {item.key: item for item in assignment.items}
        self._outputs = functools.cache(self._fingerprint_outputs)

    def of(self, ledger: Ledger, grade_id: str, alone: bool = False) -> Card:
        if not (slot := ledger.slot(grade_id)):
            raise CourseError("No answer is open.")
        item = self._items[slot.cell]
        students = [slot.student] if alone else ledger.students_with(slot)
        grades = {one.id: one for one in ledger.grades(students, slot.cell)}
        same_text = {slot.work: list(grades.values())}
        pile = Pile(item, self._rubric(ledger, item), {slot.grade: slot}, grades, same_text)
        return self.from_pile(pile, slot.grade)

    def pile(self, ledger: Ledger, item: Item) -> Pile:
        """For many cards at once: it passes over the class twice, however many are drawn."""
        slots = {one.grade: one for one in ledger.slots_of(item.key)}
        grades = {one.id: one for one in ledger.grades(cell=item.key)}
        same_text = defaultdict(list)
        for grade in grades.values():
            same_text[slots[grade.id].work].append(grade)
        return Pile(item, self._rubric(ledger, item), slots, grades, same_text)

    def from_pile(self, pile: Pile, grade_id: str) -> Card:
        item, slot, grade = pile.item, pile.slots[grade_id], pile.grades[grade_id]
        same = self._identical(pile, grade) if grade.pending else []
        marked = [one for one in same if one.by_marker]
        precedent = marked[0] if len({one.standing.manual for one in marked}) == 1 else None
        scheme, excerpts = self._schemes[item], self._excerpts(item, grade)
        twins = self.twins(pile, grade)
        return Card(slot, item, grade, excerpts, scheme, pile.rubric, twins, precedent)

    def twins(self, pile: Pile, grade: Grade) -> list[Grade]:
        version = grade.version
        return [one for one in self._identical(pile, grade) if one.version == version]

    def _rubric(self, ledger: Ledger, item: Item) -> Rubric:
        """It follows the mark scheme until it is first used."""
        return ledger.rubrics().get(item.key, self._schemes[item].rubric)

    def _excerpts(self, item: Item, grade: Grade) -> Excerpts | None:
        work = read_graded(self._path(item, grade))
        basis = work and work.bases.get(item.cell)
        if not (work and basis and basis.is_same_text(grade.basis)):
            return None
        return Excerpts(work, self._assignment.notebook(item.notebook))

    def _identical(self, pile: Pile, grade: Grade) -> list[Grade]:
        """Those in which a marker would see just what they see in `grade`."""
        item, same_text = pile.item, pile.same_text[pile.slots[grade.id].work]
        cell = self._assignment.notebook(item.notebook).cell
        if len(same_text) == 1 or not is_answer(cell(item.cell)):  # A task may be about any cell.
            return [grade]
        if all(cell(name)["cell_type"] != "code" for name in item.answers):
            return list(same_text)

        def outputs(one: Grade) -> str:
            try:
                return self._outputs(item, path := self._path(item, one), path.stat().st_mtime_ns)
            except OSError:
                return one.id

        shown = outputs(grade)
        return [one for one in same_text if outputs(one) == shown]

    def _fingerprint_outputs(self, item: Item, path: Path, _modified: int) -> str:
        work, released = read_graded(path), self._assignment.notebook(item.notebook)
        return fingerprint(Excerpts(work, released).of(item) if work else path)

    def _path(self, item: Item, grade: Grade) -> Path:
        return self._assignment.graded_notebook(grade.student, item.notebook)
