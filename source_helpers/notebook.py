"""The functions that a lesson's cells call. This module remembers which lesson is open."""

import functools
import itertools
import math
import numbers
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from source_helpers.checking import experiments
from source_helpers.checking.judge import Fault
from source_helpers.checking.lesson import Lesson
from source_helpers.checking.messages import Message, QuizCard
from source_helpers.checking.records import Function, Problem, Project, record_path
from source_helpers.checking.report import report
from source_helpers.handouts import first_folder
from source_helpers.looks import Looks
from source_helpers.problem_cards import LiveProblem, ProblemCard
from source_helpers.recordings import RECORDED, cell_key, load_recordings
from source_helpers.saved_answers import Borrowed, borrow
from source_helpers.unattended import is_unattended
from source_helpers.unattended import is_validating as is_validating
from source_helpers.whereabouts import lesson_folders

FROM_REFERENCE = "Meanwhile, this is what the reference solution gives."

_open: list[Lesson] = []
_running: list[str] = []
"""The text of the cell that is running, until its recording has been shown."""
_borrowed: dict[Function, tuple[str, Borrowed]] = {}
"""Answers from earlier lessons, each with its name in a message."""
_obstacles: dict[str, str] = {}
"""By that name, why the answer could not be had."""
_versions: dict[tuple[str, str], Iterator[Problem]] = {}
"""Those still to be asked, by the lesson and the problem."""


class _ShortError(Exception):
    """Jupyter shows only its message, since a traceback through our code would not help."""

    def _render_traceback_(self) -> list[str]:
        return str(self).splitlines()


class UnfinishedError(_ShortError, AssertionError):
    """Raised under `nbgrader validate`, which counts a cell as failed only if it raises."""


class WrongArgumentError(_ShortError, ValueError):
    pass


def start_lesson(name: str) -> None:
    """Load the checks of the lesson called `name`, and set the course's figure style."""
    if not (folders := lesson_folders(name)):
        raise FileNotFoundError(
            f"The file {record_path(Path(), name)} is missing. It comes with the lesson, and "
            "belongs in the same folder as this notebook."
        )
    lesson = Lesson.load(folders[0], name, sys._getframe(1).f_globals)
    if _open and (_open[0].folder, _open[0].name) == (lesson.folder, name):
        lesson.hints_shown = _open[0].hints_shown  # Run All comes through here again.
    _open[:] = [lesson]
    experiments.lesson_folder[:] = [lesson.folder]
    if shell := get_ipython():
        shell.events.register("pre_run_cell", _note_cell)

    from source_helpers import plots  # Not at the top: the grader judges without matplotlib.

    plots.use_course_style()


def _note_cell(about: Any) -> None:
    _running[:] = [about.raw_cell]


def _lesson() -> Lesson:
    if not _open:
        raise RuntimeError("No lesson is open. Run the set-up cell at the top of the notebook.")
    return _open[0]


def _answer(given: Function | str) -> tuple[str, Function]:
    """An exercise's name and the student's function, from either."""
    lesson = _lesson()
    names = list(lesson.record.exercises)
    if isinstance(given, str) and given in names:
        return given, lesson.namespace.get(given, _missing)
    if callable(given) and (name := lesson.exercise_of(given)):
        return name, given
    problem = f"Pass an exercise's function itself, with no brackets after it: check({names[0]})."
    if isinstance(given, str):
        problem = f"There is no exercise called {given!r}."
    raise WrongArgumentError(f"{problem} The exercises of {lesson.name} are: {', '.join(names)}.")


def _missing(*arguments: Any, **keywords: Any) -> Any:
    raise NotImplementedError


def check(function: Function | str) -> None:
    """Try your function on the exercise's visible cases, and say what is wrong, if anything."""
    message = _lesson().check(*_answer(function))
    if message.tone != "good" and is_validating():
        raise UnfinishedError(repr(message))
    display(message)


def explain(function: Function | str) -> None:
    """Show your function at work on a case that fails: each line, and the values of its parts."""
    display(_lesson().explain(*_answer(function)))


def hint(function: Function | str) -> None:
    """Show a hint for an exercise. Each call reveals one more."""
    display(_lesson().hint(_answer(function)[0]))


def quiz(name: str) -> None:
    """Show one of the lesson's ungraded questions."""
    quizzes = _lesson().record.quizzes
    if name not in quizzes:
        raise WrongArgumentError(
            f"There is no quiz {name!r}. The quizzes are: {', '.join(quizzes)}."
        )
    display(QuizCard(quizzes[name]))


def problem(name: str) -> None:
    """Show an ungraded problem to work with a pencil. Each call brings another version."""
    lesson = _lesson()
    if name not in (problems := lesson.record.problems):
        raise WrongArgumentError(
            f"There is no problem {name!r}. The problems are: {', '.join(problems)}."
        )
    versions = _versions.setdefault((lesson.name, name), itertools.cycle(problems[name]))
    display(ProblemCard(next(versions)) if is_unattended() else LiveProblem(versions))


def look(model: Any) -> None:
    """Spend one of a project's looks: fit a model to the whole file, and score practice rows."""
    display(_looks().practise(model))


def final_test(model: Any, estimate: float) -> None:
    """Compare your `estimate` of a project's loss with the result on new rows. It works once."""
    if not isinstance(estimate, numbers.Real) or not 0 <= float(estimate) < math.inf:
        raise WrongArgumentError(
            f"The estimate is the loss that you expect: one number, not negative. Got {estimate!r}."
        )
    display(_looks().finish(model, float(estimate)))


def _looks() -> Looks:
    lesson = _lesson()
    for exercise in lesson.record.exercises.values():
        if isinstance(exercise, Project):
            return Looks(lesson, exercise, next(iter(first_folder), lesson.folder))
    raise WrongArgumentError(f"Only a project has practice rows, and {lesson.name} is not one.")


def unfinished(*functions: Function) -> list[str]:
    """The exercises among `functions` that do not pass their checks, named for a message."""
    names = []
    for function in functions:
        if function in _borrowed:
            described, borrowed = _borrowed[function]
            names += [] if borrowed.passes else [described]
        elif _open and (name := _open[0].exercise_of(function)):
            passes = _open[0].passes(name, function)
            names += [] if passes else [f"`{_open[0].failing_before(name, function) or name}`"]
    return list(dict.fromkeys(names))


def endless(*functions: Function) -> Message | None:
    """What the check says of the first of these exercises that does not finish, if one does not."""
    own = (function for function in functions if _open and function not in _borrowed)
    for function in own:
        name = _open[0].exercise_of(function)
        if name and (verdicts := _open[0].verdicts(name, function))[-1].fault is Fault.STOPPED:
            return report(_open[0].record.exercises[name], verdicts)
    return None


def waiting_message(names: list[str]) -> Message:
    lines = list(dict.fromkeys(_obstacles[name] for name in names if _obstacles.get(name)))
    if awaited := [name for name in names if not _obstacles.get(name)]:
        passes = "its check passes" if len(awaited) == 1 else "their checks pass"
        lines.append(f"This cell waits for {' and '.join(awaited)}. Run it again when {passes}.")
    return Message("waiting", *lines)


def show_reference(message: Message) -> None:
    """Show `message`, and below it what the running cell gave with the reference solutions.

    A cell is known by its text, so a copy that the student has changed gets only the message.
    """
    key = cell_key(_running.pop()) if _running else None
    recordings = load_recordings(_open[0].folder, _open[0].name) if key else []
    match [one for one in recordings if one.cell == key and one.shown]:
        case [recording]:
            display(Message(message.tone, message.title, *message.blocks, FROM_REFERENCE))
            display(*recording.bundles(), raw=True, metadata=RECORDED)
        case _:
            display(message)


def ready(*functions: Function) -> bool:
    """Whether all these exercises pass their checks. If not, show what the references gave."""
    if names := unfinished(*functions):
        display(*filter(None, [endless(*functions)]))
        show_reference(waiting_message(names))
    return not names


def earlier(lesson: str, exercise: str) -> Function:
    """Your own answer to an exercise of an earlier lesson, from that lesson's saved notebook."""
    borrowed, name = borrow(lesson, exercise), f"`{exercise}` in your saved copy of lesson {lesson}"
    function = borrowed.function or functools.partial(_missing)  # Each is a key of its own.
    _borrowed[function] = name, borrowed
    _obstacles[name] = borrowed.obstacle and (
        f"This cell uses your work in lesson {lesson}, but {borrowed.obstacle}, and run this "
        "notebook's cells again."
    )
    return function


def bring_answers(old: str | None = None) -> None:
    """Write this release of the lesson, with the answers of your other copies, to a new notebook.

    All the copies that are found are put together. Where they differ, the file `old` comes first.
    """
    from source_helpers.carrying import carry_answers  # It needs nbformat.

    lesson = _lesson()
    display(carry_answers(lesson.folder, lesson.name, Path(old).expanduser() if old else None))
