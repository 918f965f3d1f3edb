"""A class's marks for a lesson, read once, for pages and files."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from grader.gradebook.grades import CellKey, Grade
from grader.gradebook.people import Person, people_in
from grader.gradebook.rubrics import Rubric
from grader.marking.assignment import Assignment
from grader.marking.batch import GradingSummary
from grader.marking.graded import GradedWork, read_graded
from grader.marking.items import Item
from grader.marking.receipts import Receipt


@dataclass
class Result:
    person: Person
    summary: GradingSummary
    scores: dict[Item, Grade] = field(default_factory=dict)
    handed_in: datetime | None = None
    seconds_late: float | None = None
    marked_late: bool = False
    penalty: float = 0.0
    flagged: bool = False
    """By a marker."""

    @property
    def pending(self) -> list[Item]:
        return [item for item, score in self.scores.items() if score.pending]

    @property
    def failed(self) -> bool:
        """Whether it could not be graded, and nobody has marked it in the grader's place."""
        return bool(self.summary.problems) and (bool(self.pending) or not self.scores)

    @property
    def held(self) -> dict[Item, str]:
        """The marks that the grader will not make final, and why."""
        return {item: one.standing.hold for item, one in self.scores.items() if one.standing.hold}

    @property
    def to_decide(self) -> list[Item]:
        """What waits for a person, other than an answer that has yet to be marked a first time."""
        return [item for item, score in self.scores.items() if score.is_to_decide]

    @property
    def reasons(self) -> list[str]:
        """Why it needs a person, other than to mark its written answers."""
        if self.failed:
            return [f"Not graded: {problem}." for problem in self.summary.problems]
        return list(dict.fromkeys(self.held.values()))

    @property
    def status(self) -> str:
        if self.failed or self.held:
            return "failed" if self.failed else "held"
        return "unmarked" if self.pending else "graded"

    def has_total(self, lenient: bool) -> bool:
        """With `lenient`, an answer that is not marked yet counts as 0. A doubt never does."""
        return self.status == "graded" or (lenient and self.status == "unmarked")

    @property
    def earned(self) -> float:
        return round(sum(score.points for score in self.scores.values()), 2)

    @property
    def total(self) -> float:
        return round(max(self.earned - self.penalty, 0), 2)


@dataclass
class ClassMarks:
    assignment: Assignment
    items: list[Item]
    results: list[Result]
    missing: list[Person]
    rubrics: dict[CellKey, Rubric] = field(default_factory=dict)

    @property
    def possible(self) -> float:
        return sum(item.points for item in self.items)

    def graded(self, result: Result) -> dict[str, GradedWork]:
        """The records of a student's graded notebooks, by name, read only when needed."""
        paths = self.assignment.graded_notebooks(result.person.id)
        return {path.stem: work for path in paths if (work := read_graded(path))}


def read_class_marks(assignment: Assignment, summaries: Sequence[GradingSummary]) -> ClassMarks:
    stored, items = assignment.marks.read(), assignment.items
    people, results = people_in(assignment.gradebook), []
    for summary in summaries:
        receipt = Receipt.read(assignment.folder("submitted", summary.student))
        person = people.pop(summary.student, Person(summary.student))
        result = Result(receipt.applied_to(person), summary, marked_late=receipt.marked_late)
        results.append(result)
        if not (submission := stored.get(summary.student)):
            continue
        if submission.timestamp:
            zone = assignment.deadlines.zone or UTC
            result.handed_in = submission.timestamp.replace(tzinfo=UTC).astimezone(zone)
        result.seconds_late, result.penalty = submission.seconds_late, round(submission.penalty, 2)
        result.flagged = submission.flagged
        result.scores = {item: submission.grades[item.key] for item in items}
    with assignment.marks.ledger() as ledger:
        rubrics = ledger.rubrics()
    missing = [people[name] for name in sorted(people)]
    return ClassMarks(assignment, items, results, missing, rubrics)
