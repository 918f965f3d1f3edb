"""Answer each request of the marking page, in one transaction.

A request says which version of a mark its marker saw. It changes nothing if the gradebook has
another by then, so markers never overwrite each other, or mark an answer that was just replaced.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace

from grader.course.errors import CourseError
from grader.gradebook.grades import Grade, Version
from grader.gradebook.ledger import Ledger, Slot
from grader.gradebook.people import Person, people_in
from grader.gradebook.rubrics import Rubric
from grader.marking.assignment import Assignment
from grader.marking.deciding import Rule, ruling_on, student_named
from grader.marking.desk.actions import ACTIONS, Edit, change_rubric, edited
from grader.marking.desk.cards import Card, Cards
from grader.marking.desk.queues import EVERYONE, HELD, Queue, Queues
from grader.marking.items import Item

MOST_USED = 40


@dataclass(frozen=True)
class Request:
    """`queue`, `grade` and `version` are as the last screen gave them."""

    marker: str
    do: str = "show"
    queue: str = ""
    grade: str = ""
    version: Version = field(default_factory=Version)
    value: str = ""
    edits: Sequence[Edit] = ()


@dataclass
class Screen:
    """With no `card`, nothing in the queue waits."""

    counts: dict[Queue, int | None]
    queue: Queue
    card: Card | None
    notice: str = ""
    is_refusal: bool = False
    marks: list[tuple[Item, Grade]] = field(default_factory=list)
    """All of the student's, where the queue is one of submissions."""
    comments: list[str] = field(default_factory=list)
    """The lines of those that the question has had, the commonest first."""
    is_flagged: bool = False
    is_claimed: bool = False
    next_queue: Queue | None = None
    """Where there is work, if there is none here."""


@dataclass(frozen=True)
class Step:
    """Something done, and how to take it back."""

    queue: str
    grade: str
    undo: Callable[[Ledger], object]


class Desk:
    def __init__(self, assignment: Assignment, left_out: Collection[str] = ()) -> None:
        """`left_out` are the students whose submissions have been taken away."""
        self.assignment, self.left_out = assignment, left_out
        self.cards = Cards(assignment)
        self._steps: dict[str, list[Step]] = defaultdict(list)

    def answer(self, request: Request) -> Screen:
        steps = self._steps[request.marker]
        try:
            with self.assignment.marks.ledger() as ledger:
                visit = _Visit(self, ledger, request)
                step = visit.act(steps)
                screen = visit.screen()
        except CourseError as error:  # All that it had written is rolled back.
            with self.assignment.marks.ledger() as ledger:
                screen = _Visit(self, ledger, request).screen()
            screen, step = replace(screen, notice=str(error), is_refusal=True), None
        if request.do == "undo":
            del steps[-1:]
        elif step:
            steps.append(step)
        return screen

    def people(self) -> dict[str, Person]:
        return people_in(self.assignment.gradebook)


class _Visit:
    def __init__(self, desk: Desk, ledger: Ledger, request: Request) -> None:
        self._desk, self._ledger, self._request = desk, ledger, request
        self._items, self._notice = desk.assignment.items, ""
        self._queues = Queues(ledger, self._items, desk.left_out)
        self._queue, self._slot = self._queues.named(request.queue), ledger.slot(request.grade)

    def _card(self) -> Card:
        grade = self._slot.grade if self._slot else ""
        return self._desk.cards.of(self._ledger, grade, alone=not self._queue.question)

    def screen(self) -> Screen:
        screen = Screen(self._queues.counts(), self._queue, None, self._notice)
        if not (slot := self._slot):
            return replace(screen, next_queue=self._queues.with_work())
        screen.card, screen.is_flagged = self._card(), slot.student in self._queues.flagged()
        others = self._ledger.claimed_by_others(self._request.marker)
        screen.is_claimed = self._queue.group_of(slot) in others
        texts = self._ledger.comments_on(slot.cell)
        lines = Counter(
            line.strip() for text in texts for line in text.splitlines() if line.strip()
        )
        screen.comments = [line for line, _ in lines.most_common(MOST_USED)]
        if not self._queue.question:
            screen.marks = self._marks_of(slot.student)
        return screen

    def _marks_of(self, student: str) -> list[tuple[Item, Grade]]:
        grades = {one.cell: one for one in self._ledger.grades([student])}
        return [(item, grades[item.key]) for item in self._items]

    def act(self, steps: Sequence[Step]) -> Step | None:
        match do := self._request.do:
            case "undo":
                self._undo(steps)
                return None
            case "flag":
                undo = self._flag()
            case "rubric":
                undo = self._edit_rubric()
            case "accept_all" | "zero_all":
                undo = self._decide_all("accept" if do == "accept_all" else "zero")
            case _ if do in ACTIONS:
                undo = self._mark()
            case _:
                self._move()
                return None
        return Step(self._queue.name, self._request.grade, undo)

    def _undo(self, steps: Sequence[Step]) -> None:
        if not steps:
            raise CourseError("There is nothing to undo.")
        steps[-1].undo(self._ledger)
        self._notice = "Undone."
        self._queue = self._queues.named(steps[-1].queue)
        self._slot = self._ledger.slot(steps[-1].grade)

    def _move(self) -> None:
        do, here = self._request.do, self._slot
        if do == "leave":
            self._slot = None
        elif do == "find":
            self._find()
        elif do in ("up", "down") and here and not self._queue.question:
            grades = [grade.id for _, grade in self._marks_of(here.student)]
            position = grades.index(here.grade) + (1 if do == "down" else -1)
            self._slot = self._ledger.slot(grades[position % len(grades)])
        elif do in ("forward", "back") or (do == "next" and here) or (do == "show" and not here):
            self._go_round(do)
        elif do == "next":
            self._queue = self._queues.named("")
            self._go_round(do)
        group = self._queue.group_of(self._slot) if self._slot else ""
        self._ledger.claim(self._request.marker, group)

    def _go_round(self, do: str) -> None:
        queue, here, only_waiting = self._queue, self._slot, do not in ("forward", "back")
        slots = self._queues.after(queue, here, only_waiting)
        if here and (queue.question or (only_waiting and queue.name == HELD)):
            may_have_twins = any(one.work == here.work and one.grade != here.grade for one in slots)
            shown = {one.id for one in self._card().twins} if may_have_twins else {here.grade}
            others = [one for one in slots if one.grade not in shown]
        else:
            others = [one for one in slots if not here or one.student != here.student]
        if only_waiting:
            taken = self._ledger.claimed_by_others(self._request.marker)
            others.sort(key=lambda one: queue.group_of(one) in taken)
        if others:
            self._slot = others[-1 if do == "back" else 0]
        elif slots:
            self._notice = "This is the only one that is left here."
        else:
            self._slot = None

    def _find(self) -> None:
        everyone = self._queues.named(EVERYONE)
        slots = self._queues.after(everyone, self._slot, only_waiting=False)
        people = self._desk.people()
        theirs = {people[one.student]: one for one in slots}
        typed = self._request.value.strip()
        found = [one for one in slots if pseudonym(one) == typed.upper()] or [
            theirs[student_named(typed, theirs, self._desk.assignment.name)]
        ]
        held = [one for _, one in self._marks_of(found[0].student) if one.is_to_decide]
        self._queue = everyone
        self._slot = self._ledger.slot(held[0].id) if held and not self._slot else found[0]

    def _seen(self) -> Card:
        card = self._card()
        if not card.excerpts:
            raise CourseError("Not saved: this submission is being graded. Try again in a moment.")
        part = "comment" if self._request.do == "comment" else "mark"
        if getattr(card.version, part) != getattr(self._request.version, part):
            raise CourseError(
                "Not saved: another marker, or grading, has just changed this. It is shown as it "
                "is now."
            )
        return card

    def _mark(self) -> Callable[[Ledger], object]:
        card, action = self._seen(), ACTIONS[self._request.do]
        after = [action(card, grade, self._request.value) for grade in card.twins]
        if any(one.ticked for one in after):
            self._ledger.put_rubric(card.item.key, card.rubric)
        return self._put(card.twins, after)

    def _decide_all(self, rule: Rule) -> Callable[[Ledger], object]:
        """All that is held in one submission, as far as there is a mark to accept."""
        if self._queue.question:
            raise CourseError("That key is for a whole submission, under Held.")
        held = [pair for pair in self._marks_of(self._seen().grade.student) if pair[1].is_to_decide]
        given = [(one, to) for item, one in held if (to := ruling_on(item, one, rule))]
        if not given:
            raise CourseError("There is no mark to accept." if held else "Nothing is held here.")
        self._notice = f"Decided {len(given)} of the {len(held)} that were held."
        rubrics = self._ledger.rubrics()
        after = [to.applied_to(one, rubrics.get(one.cell, Rubric())) for one, to in given]
        return self._put([one for one, _ in given], after)

    def _put(self, before: Sequence[Grade], after: Sequence[Grade]) -> Callable[[Ledger], object]:
        def versions(ledger: Ledger) -> dict[str, Version]:
            cell = before[0].cell if len({one.cell for one in before}) == 1 else None
            ids, students = {one.id for one in before}, {one.student for one in before}
            return {one.id: one.version for one in ledger.grades(students, cell) if one.id in ids}

        def undo(ledger: Ledger) -> None:
            if versions(ledger) != written:
                raise CourseError("Not undone: another marker, or grading, has changed it since.")
            rubrics = ledger.rubrics()
            ledger.put([one.following(rubrics.get(one.cell, Rubric())) for one in before])

        self._ledger.put(after)
        written = versions(self._ledger)
        return undo

    def _flag(self) -> Callable[[Ledger], object]:
        card, flagged = self._card(), self._queues.flagged()
        wanted = card.grade.student not in flagged
        students = [one.student for one in card.twins if (one.student in flagged) != wanted]
        self._ledger.flag(students, wanted)
        return lambda ledger: ledger.flag(students, not wanted)

    def _edit_rubric(self) -> Callable[[Ledger], object]:
        """`value` is "show" or "hide" if the marker has changed what students see."""
        card = self._card()
        item, old = card.item, card.rubric
        if item.automatic:
            raise CourseError("Only a question that is marked by hand has a rubric.")
        is_shown = {"show": True, "hide": False}.get(self._request.value, old.is_shown)
        new = replace(edited(old, self._request.edits, item.points), is_shown=is_shown)
        count = change_rubric(self._ledger, item, old, new)
        self._notice = f"The rubric is saved. Marks that changed: {count}."

        def undo(ledger: Ledger) -> None:
            if (now := ledger.rubrics()[item.key]) != new:
                raise CourseError("Not undone: another marker has changed the rubric since.")
            change_rubric(ledger, item, now, old)

        return undo


def pseudonym(slot: Slot) -> str:
    """What a student is called while names are hidden. It holds for one assignment."""
    return f"S-{slot.submission[:6].upper()}"
