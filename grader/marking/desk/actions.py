"""What a marker's keys do to a mark, and their edits to a rubric."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.course.errors import CourseError
from grader.course.numbers import points_text, read_points
from grader.gradebook.basis import fingerprint
from grader.gradebook.grades import Grade
from grader.gradebook.ledger import Ledger
from grader.gradebook.rubrics import Criterion, Rubric
from grader.marking.desk.cards import Card
from grader.marking.items import Item

MAX_COMMENT = 20_000


def tick(card: Card, grade: Grade, number: str) -> Grade:
    """With its last tick gone, an answer is unmarked again: 0 has to be given."""
    found = [one for one in card.rubric.criteria if str(one.number) == number]
    if not found:
        advice = "To type the points, press P."
        raise CourseError(f"There is no rubric item {number}. {advice}")
    adjustment = grade.ticks.adjustment if grade.ticks else 0
    if not grade.ticked:  # A deduction comes off the score so far. Anything else starts afresh.
        is_deduction = found[0].points <= 0 and grade.by_marker
        adjustment = (grade.standing.manual or 0) if is_deduction else 0
    numbers = set(grade.ticked) ^ {found[0].number}
    if not numbers and not adjustment:
        return grade.with_score(None)
    return grade.with_ticks(card.rubric, numbers, adjustment)


def full(card: Card, grade: Grade, _: str) -> Grade:
    numbers: list[int] = []
    for one in card.rubric.criteria:
        if one.points > 0 and round(card.rubric.sum_of(numbers), 2) < card.item.points:
            numbers.append(one.number)
    return grade.with_typed_score(card.rubric, numbers, card.item.points)


def zero(card: Card, grade: Grade, _: str) -> Grade:
    return grade.with_ticks(card.rubric, ())


def points(card: Card, grade: Grade, typed: str) -> Grade:
    if not typed.strip():
        return grade.with_score(None)
    return grade.with_typed_score(card.rubric, grade.ticked, read_points(typed, card.item.points))


def accept(card: Card, grade: Grade, _: str) -> Grade:
    if not grade.pending:
        raise CourseError("This mark is final already.")
    if (score := card.proposed) is None:
        raise CourseError("There is no mark to accept here. Give one.")
    if not (model := card.precedent):
        return grade.with_accepted(card.rubric, score)
    marked = grade.with_typed_score(card.rubric, model.ticked, score)
    return marked.with_comment(model.comment) if model.comment and not grade.comment else marked


def comment(_: Card, grade: Grade, text: str) -> Grade:
    if not grade.comments:
        raise CourseError("The gradebook has no place for a comment on this test.")
    if len(text) > MAX_COMMENT:
        raise CourseError(f"A comment may have {MAX_COMMENT:,} characters.")
    return grade.with_comment(text.strip().encode(errors="replace").decode())


ACTIONS = {one.__name__: one for one in (tick, full, zero, points, accept, comment)}


@dataclass(frozen=True)
class Edit:
    """A row of the rubric's form. `seen` is the fingerprint of the criterion that it showed."""

    text: str
    points: str
    number: int = 0
    seen: str = ""


def edited(rubric: Rubric, edits: Sequence[Edit], most: float) -> Rubric:
    """An edit with no number adds a criterion, and one with no text removes it."""
    criteria = {one.number: one for one in rubric.criteria}
    for edit in edits:
        old, text = criteria.get(edit.number), " ".join(edit.text.split())
        if edit.number and not (old and fingerprint(old) == edit.seen):
            now = f"it to “{old.text}”, worth {points_text(old.points)}" if old else "or removed it"
            raise CourseError(
                f"Item {edit.number} was not saved: another marker has just changed {now}. "
                "To replace theirs, save again."
            )
        if not text and not old:
            raise CourseError("A new item needs its words.")
        if not text:
            del criteria[edit.number]
            continue
        is_kept = old and edit.points == points_text(old.points)  # A third is shown as 0.33.
        worth = old.points if old and is_kept else read_points(edit.points, most, -most)
        number = edit.number or max([rubric.last_number, *criteria]) + 1
        criteria[number] = Criterion(number, text, worth)
    new = replace(rubric, criteria=tuple(criteria.values()))
    is_reweighed = any(new.sum_of([n]) != rubric.sum_of([n]) for n in rubric.numbers)
    return replace(new, out_of=most) if is_reweighed else new


def change_rubric(ledger: Ledger, item: Item, old: Rubric, new: Rubric) -> int:
    """Everyone's score follows. Returns how many that changes."""
    grades = [one for one in ledger.grades(cell=item.key) if one.ticked]
    for number in set(old.numbers) - set(new.numbers):
        if count := sum(number in one.ticked for one in grades):
            raise CourseError(
                f"Item {number} cannot be removed: it is ticked for {count} of the class. "
                "You can make it worth 0."
            )
    ledger.put_rubric(item.key, replace(new, spent=old.last_number))
    changed = [now for one in grades if (now := one.following(new)).standing != one.standing]
    ledger.put(changed)
    return len(changed)
