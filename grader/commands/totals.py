"""`mlcourse totals`: one table of the whole term."""

from collections import Counter
from itertools import chain

from grader.commands.assignments import current_marks, open_course
from grader.commands.terminal import counted, say, say_list
from grader.course.errors import CourseError
from grader.course.files import write_atomically
from grader.course.folders import Course
from grader.gradebook.course_ini import COURSE_INI, load_same_people, load_weighting
from grader.gradebook.database import assignment_names
from grader.lms.identities import who_is_who
from grader.lms.plain_csv import totals_csv
from grader.lms.term_marks import IN_DOUBT, TermMarks, refuse_strangers, refuse_unweighted
from grader.lms.untimed import ask_for_worksheet
from grader.marking.submissions import handed_in


def write_totals(course: Course) -> None:
    with open_course(course) as (coursedir, gradebook):
        collected, people = handed_in(coursedir), who_is_who(coursedir, gradebook)
        ours = [*course.lessons(course.solutions), *course.lessons(course.notebooks)]
        known = list(dict.fromkeys([*ours, *sorted({*assignment_names(gradebook), *collected})]))
    weighting = load_weighting(course, known)
    lessons = [one for one in known if one in collected and weighting.weight_of(one) != 0]
    refuse_unweighted(lessons, weighting)
    refuse_strangers(lessons, people)
    term = TermMarks(people, weighting)
    for lesson in lessons:
        with current_marks(course, lesson) as marks:
            if marks.possible:
                term.add(marks)
    if not term.possible:
        raise CourseError("Nothing that counts is handed in, so there are no totals.")
    term.add_up()
    path = course.root / "grades" / "totals.csv"
    write_atomically(path, totals_csv(term))
    _show(term)
    unknown = (key for key in chain(*load_same_people(course)) if not term.directory.called(key))
    say_list("Under [same person], but nobody's", unknown)
    left_out = [one for one in known if weighting.weights.get(one) and one not in collected]
    say_list("Left out, though it has a weight, because nothing is handed in", left_out)
    count = sum(line.percent is not None for line in term.lines)
    say(f"Wrote {path}. People: {len(term.lines)}. With a total: {count}.")


def _show(term: TermMarks) -> None:
    whole = sum(map(term.weight, term.possible))
    shares = (f"{lesson}: {term.weight(lesson) / whole:.1%}" for lesson in term.possible)
    say_list("The lessons that count, and their share before any is dropped", shares)
    doubts = [
        (line.who, lesson, cell)
        for line in term.lines
        for lesson, cell in line.cells.items()
        if cell.status in IN_DOUBT
    ]
    say_list(
        "No total until these are settled",
        (
            f"{who.label}, {lesson}: {cell.note}"
            for who, lesson, cell in doubts
            if cell.status != "unmarked"
        ),
    )
    for lesson, count in Counter(one[1] for one in doubts if one[2].status == "unmarked").items():
        say(f"{lesson}: no total for {counted(count, 'student')} whose answers are unmarked.")
    if by_name := sum(line.who.rests_on_a_name for line in term.lines):
        say(f"Followed from lesson to lesson by name alone: {counted(by_name, 'student')}.")
    if by_name or any(cell.status == "unclear" for _, _, cell in doubts):
        say(f"Moodle's worksheet tells namesakes apart. {ask_for_worksheet('LESSON')}")
        say(f"Where one person has two rows, name both under [same person] in {COURSE_INI}.")
    say_list(
        "Taken for different people, though they share a name",
        (
            f"{line.who.name}: {', '.join(line.who.ids)}"
            for line in term.lines
            if line.who.has_namesake and line.who.ids
        ),
    )
