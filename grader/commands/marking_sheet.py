"""`mlcourse mark --sheet` and `--read`: marking by someone who has no access to the course."""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from grader.commands.assignments import current_marks
from grader.commands.terminal import counted, say, say_list
from grader.course.errors import CourseError
from grader.course.files import write_atomically
from grader.course.folders import Course
from grader.course.numbers import points_text
from grader.gradebook.grades import Grade
from grader.gradebook.ledger import Ledger
from grader.lms.marking_sheet import Row, row_id, row_of, rows_in, sheet_of
from grader.marking.class_marks import ClassMarks
from grader.marking.desk.cards import Card, Cards
from grader.marking.desk.desk import pseudonym
from grader.marking.items import Item
from grader.pages.marking_sheet import sheet_page, sheet_section

CheckedRows = list[tuple[Row, str]]
"""Each with the id of its grade."""


def write_sheet(course: Course, lesson: str, path: Path) -> None:
    if path.suffix.lower() != ".csv":
        raise CourseError(f"The sheet is a CSV file. Call it {path.stem}.csv.")
    page = path.with_suffix(".html")
    if taken := next((one for one in (path, page) if one.exists()), None):
        raise CourseError(f"{taken} is there already, and may hold marks. Choose another name.")
    with current_marks(course, lesson) as marks:
        rows, sections = [], []
        for card in _unmarked(marks):
            rows.append(row_of(card))
            sections.append(sheet_section(row_id(card.grade), card))
    if not rows:
        say(f"{marks.assignment.name}: no answer waits for a first marking.")
        return
    write_atomically(path, sheet_of(rows))
    write_atomically(page, sheet_page(marks.assignment, sections))
    say(f"Wrote {counted(len(rows), 'answer')} to {path}, and with maths and pictures to {page}.")
    say("Both hold the mark scheme. When the sheet comes back, enter it with --read.")


def _unmarked(marks: ClassMarks) -> Iterator[Card]:
    cards, seen = Cards(marks.assignment), set[str]()
    for item in marks.items:
        grades = (one.scores[item] for one in marks.results if one.scores)
        if not (
            waiting := sorted(one.id for one in grades if one.pending and not one.is_to_decide)
        ):
            continue
        with marks.assignment.marks.ledger() as ledger:
            pile = cards.pile(ledger, item)
            ledger.put_rubric(item.key, pile.rubric)  # Its numbers must hold from now on.
        for grade in waiting:
            if grade not in seen:
                yield (card := cards.from_pile(pile, grade))
                seen |= {one.id for one in card.twins}


def read_sheet(course: Course, lesson: str, path: Path) -> bool:
    """Returns whether every row is in the gradebook now."""
    rows = rows_in(path)
    with current_marks(course, lesson) as marks:
        cards, entered, left = Cards(marks.assignment), 0, list[str]()
        for item, checked in _checked(rows, marks, path).items():
            while checked:
                with marks.assignment.marks.ledger() as ledger:
                    count, checked = _enter(checked, cards, ledger, item, left)
                entered += count
        say(f"Entered {counted(entered, 'mark')} from {counted(len(rows), 'filled row')}.")
    say_list("Not entered, because it has changed since the sheet was written", left)
    return not left


def _enter(
    rows: CheckedRows, cards: Cards, ledger: Ledger, item: Item, left: list[str]
) -> tuple[int, CheckedRows]:
    """Returns the number of marks, and the rows that must first see what these have written."""
    pile, new = cards.pile(ledger, item), dict[str, Grade]()
    entered, later = 0, []
    for row, name in rows:
        grade = pile.grades[name]
        if name in new:
            later.append((row, name))
        elif row.overwrites(grade, pile.rubric):
            left.append(f"row {row.number}, {pseudonym(pile.slots[name])}: {_now(grade)}")
        elif grade.pending:
            twins = cards.twins(pile, grade)
            new |= {one.id: row.applied_to(one, pile.rubric) for one in twins}
            entered += len(twins) * bool(row.items or row.points)
        else:
            new |= {one.id: row.with_comment(one) for one in cards.twins(pile, grade)}
    ledger.put(list(new.values()))
    return entered, later


def _checked(rows: list[Row], marks: ClassMarks, path: Path) -> dict[Item, CheckedRows]:
    """One bad row stops them all."""
    scores = itertools.chain.from_iterable(one.scores.items() for one in marks.results)
    grades: dict[str, tuple[Item, Grade]] = {one.id[:10]: (item, one) for item, one in scores}
    firsts, problems = dict[str, Row](), []
    if rows and not any(row.grade in grades for row in rows):
        raise CourseError(
            f"{path.name} has no answer of {marks.assignment.name}. Is it another lesson's?"
        )
    for row in rows:
        try:
            if row.grade not in grades or grades[row.grade][0].key not in marks.rubrics:
                raise CourseError(f"{row.id[:40]!r} is the id of no answer in this lesson.")
            item, grade = grades[row.grade]
            row.applied_to(grade, marks.rubrics[item.key])
            if replace(first := firsts.setdefault(row.id, row), number=row.number) != row:
                raise CourseError(f"Row {first.number} marks the same answer differently.")
        except CourseError as error:
            problems.append(f"row {row.number}: {error}")
    if problems:
        say_list("To mend", problems)
        raise CourseError(f"Nothing was entered from {path.name}.")
    checked: dict[Item, CheckedRows] = defaultdict(list)
    for row in firsts.values():
        item, grade = grades[row.grade]
        checked[item].append((row, grade.id))
    return checked


def _now(grade: Grade) -> str:
    if grade.by_marker:
        return f"it has been given {points_text(grade.points)}"
    return "the answer, its points or its comment are new"
