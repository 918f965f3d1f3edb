"""Each person's marks for the whole term, and their total once nothing is in doubt."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from fractions import Fraction

from grader.course.errors import CourseError, suggestion
from grader.gradebook.course_ini import COURSE_INI, OTHERS
from grader.gradebook.people import Person
from grader.gradebook.weighting import WeightedShare, Weighting
from grader.lms.extensions import extensions_of
from grader.lms.identities import Directory, Identity
from grader.lms.untimed import ask_for_worksheet, untimed
from grader.marking.class_marks import ClassMarks

IN_DOUBT = ("failed", "held", "unclear", "untimed", "unmarked")
"""The statuses that leave a person without a total, the gravest first."""


@dataclass(frozen=True)
class Cell:
    """It counts if it has `points`. With `excused` or `not due` the total does without it."""

    status: str
    points: float | None = None
    note: str = ""


@dataclass
class Line:
    who: Identity
    cells: dict[str, Cell] = field(default_factory=dict)
    percent: float | None = None
    dropped: list[str] = field(default_factory=list)

    @property
    def status(self) -> str:
        statuses = {cell.status for cell in self.cells.values()}
        clear = "graded" if any(one.points is not None for one in self.cells.values()) else "none"
        return next((status for status in IN_DOUBT if status in statuses), clear)

    @property
    def notes(self) -> list[str]:
        return [f"{lesson}: {cell.note}" for lesson, cell in self.cells.items() if cell.note]


class TermMarks:
    def __init__(self, people: Sequence[Identity], weighting: Weighting) -> None:
        self.weighting, self.lines = weighting, [Line(who) for who in people]
        self.possible: dict[str, float] = {}
        self.directory, self._named = Directory(people), defaultdict(list)
        self._alike = defaultdict[tuple[bool, str], list[Identity]](list)
        for who in people:
            self._named[who.plain_name].append(who)
            for name in who.likely_names:
                self._alike[who.is_only_a_folder, name].append(who)

    def _may_be(self, who: Identity) -> Iterator[Identity]:
        """Their namesakes. A folder that was named by hand may have just a part of the name."""
        yield from self._named[who.plain_name]
        for name in sorted(who.likely_names):
            yield from self._alike[not who.is_only_a_folder, name]

    def weight(self, lesson: str) -> float:
        weight = self.weighting.weight_of(lesson)
        return self.possible[lesson] if weight is None else weight

    def add(self, marks: ClassMarks) -> None:
        lesson, now = marks.assignment.name, datetime.now(UTC).replace(tzinfo=None)
        self.possible[lesson] = marks.possible
        results = {result.person.id: result for result in marks.results}
        without_time = {result.person.id for result in untimed(marks)}
        excused = set(self._excused(lesson))

        def cell(who: Identity) -> Cell:
            folders = who.submissions(lesson)
            if who in excused:
                return Cell("excused")
            if len(folders) > 1:
                return Cell("unclear", note=f"handed in as {' and as '.join(folders)}")
            if not folders:
                return absent(who)
            result = results[folders[0]]
            if not result.has_total(lenient=False):
                return Cell(result.status, note=result.status)
            if result.person.id in without_time:
                return Cell("untimed", note="may be late, and its time is not known")
            note = f"{result.penalty:g} off for lateness" if result.penalty else ""
            return Cell("graded", result.total, note)

        def absent(who: Identity) -> Cell:
            others = dict.fromkeys(self._may_be(who))
            doubts = [o for o in others if o.submissions(lesson) and not who.is_surely_not(o)]
            if doubts:
                whose = " or ".join(other.label for other in doubts)
                return Cell("unclear", note=f"the work of {whose} may be theirs")
            people = who.entries or [one.person for one in who.sightings]
            dates = [marks.assignment.marks.due_for(one) for one in people or [Person("")]]
            dates += extensions_of(who, lesson, marks.assignment.deadlines)
            if any(date and date > now for date in dates):
                return Cell("not due", note="not due yet")
            return Cell("missing", 0)

        for line in self.lines:
            line.cells[lesson] = cell(line.who)

    def add_up(self) -> None:
        for line in self.lines:
            if line.status == "graded":
                marks = {
                    lesson: WeightedShare(
                        _exact(cell.points) / _exact(self.possible[lesson]),
                        _exact(self.weight(lesson)),
                    )
                    for lesson, cell in line.cells.items()
                    if cell.points is not None
                }
                share, line.dropped = self.weighting.total(marks)
                line.percent = float(100 * share)

    def _excused(self, lesson: str) -> Iterator[Identity]:
        for key in self.weighting.excused.get(lesson, []):
            found = self.directory.called(key)
            if len(found) != 1:
                advice = suggestion(key, (line.who.label for line in self.lines))
                raise CourseError(
                    f"{COURSE_INI}: {key!r} under [excused] is {len(found) or 'no'} "
                    f"student{'s' if found else advice}. Give a folder's name or an e-mail address."
                )
            yield found[0]


def refuse_unweighted(lessons: Sequence[str], weighting: Weighting) -> None:
    """A lesson's points and another's weight are not on one scale."""
    if weighting.weights and (left := [one for one in lessons if weighting.weight_of(one) is None]):
        raise CourseError(
            f"{COURSE_INI}: [weights] has none for {', '.join(left)}. Add a line for each, or one "
            f"such as `{OTHERS} = 1`. A weight of 0 leaves a lesson out."
        )


def refuse_strangers(lessons: Sequence[str], people: Sequence[Identity]) -> None:
    """Where Moodle's download names groups or hides names, every student would seem absent."""
    for lesson in lessons if len(lessons) > 1 else ():
        senders = [
            {one.lesson for one in who.sightings}
            for who in people
            if any(
                one.lesson == lesson and one.numbered and not one.is_listed for one in who.sightings
            )
        ]
        names = {one.author.name for who in people for one in who.sightings if one.lesson == lesson}
        if len(senders) > 1 and (len(names) == 1 or all(seen == {lesson} for seen in senders)):
            raise CourseError(
                f"Nobody who handed in {lesson} can be found in another lesson, as happens with "
                f"groups and blind marking. {ask_for_worksheet(lesson)}"
            )


def _exact(number: float) -> Fraction:
    return Fraction(str(number))
