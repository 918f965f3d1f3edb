"""Time each solved lesson, each `check`, and each widget beside the same figure under `interact`.

Usage: python -m benchmarks.notebooks [LESSON...]
"""

import contextlib
import functools
import inspect
import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any
from unittest.mock import patch

import ipywidgets
import nbformat
import numpy as np
from IPython.display import display
from IPython.utils.capture import capture_output
from rich.console import Console
from rich.table import Table

from devtools.live_notebook import run_notebook
from grader.authoring.releasing import release
from grader.course.folders import Course
from source_helpers import check, widgets
from source_helpers.cells.ids import exercise_tested_by
from source_helpers.checking.records import Function
from source_helpers.copies.roles import is_test

FRAMES = 12


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


@dataclass
class Shown:
    """A call of a widget in a lesson, to be repeated with the student's functions wrapped."""

    build: Callable[..., widgets.Scene]
    arguments: dict[str, Any]

    def scene(self, wrap: Callable[[Function], Function]) -> widgets.Scene:
        arguments = {k: wrap(v) if callable(v) else v for k, v in self.arguments.items()}
        return self.build(**arguments)


class Stopwatch:
    """Wraps the student's functions. It times them, and replays what building the figure asks.

    Nobody would recompute a fixed curve for each frame, so `interact` is not charged for that.
    """

    def __init__(self) -> None:
        self.spent = 0.0
        self.results: list[Any] = []
        self.replay: Iterator[Any] | None = None

    def wrap(self, function: Function) -> Function:
        @functools.wraps(function)
        def timed(*arguments: Any, **keywords: Any) -> Any:
            if self.replay is not None:
                return next(self.replay)
            start = time.perf_counter()
            self.results.append(function(*arguments, **keywords))
            self.spent += time.perf_counter() - start
            return self.results[-1]

        return timed


def under_interact(shown: Shown, watch: Stopwatch) -> Any:
    """The same figure and controls, as `ipywidgets.interact` shows them: built for each frame."""
    watch.results.clear()
    scene = shown.scene(watch.wrap)
    fixed = list(watch.results)

    def draw_anew(**values: Any) -> None:
        watch.replay = iter(fixed)
        fresh = shown.scene(watch.wrap)
        watch.replay = None
        print(fresh.update(*values.values()))
        fresh.figure.set_layout_engine(None)  # The inline backend crops the figure by itself.
        display(fresh.figure)

    inputs = {f"c{n}": widgets.control_widget(one) for n, one in enumerate(scene.controls)}
    return ipywidgets.interactive(draw_anew, **inputs)


def compare(shown: Shown) -> tuple[float, float, float, float]:
    """Median seconds per frame: ours drawing, interact drawing, ours whole, interact whole."""
    scene = shown.scene((watch := Stopwatch()).wrap)
    ours, theirs = widgets.LiveFigure(widgets.Painter(scene), []), under_interact(shown, watch)
    times: list[list[float]] = []
    for which, value in drag(scene.controls):
        whole, drawing = [], []
        for control in (ours.inputs[which], theirs.children[which]):
            watch.spent = 0.0
            whole.append(seconds(functools.partial(setattr, control, "value", value)))
            drawing.append(whole[-1] - watch.spent)
        times.append(drawing + whole)
    a, b, c, d = np.median(times, axis=0)
    return a, b, c, d


def drag(controls: Sequence[widgets.Control]) -> Iterator[tuple[int, Any]]:
    """Moves of each control in turn, spread over its range. Each changes the value."""
    for which, control in enumerate(controls):
        others = [value for value in control.values if value != control.start]
        stops = [*others[:: -(-len(others) // FRAMES)], control.start]
        laps = -(-FRAMES // (len(stops) * len(controls)))
        yield from ((which, value) for value in stops * laps)


@contextlib.contextmanager
def watching_widgets() -> Iterator[list[Shown]]:
    """Collect the widget calls of a run, from the frame of the wrapper that `@widget` made."""
    calls: list[Shown] = []

    class Watched(widgets.Painter):
        def __init__(self, scene: widgets.Scene) -> None:
            super().__init__(scene)
            caller = sys._getframe(1).f_locals
            signature = inspect.signature(caller["build"])
            bound = signature.bind(*caller["arguments"], **caller["keywords"])
            calls.append(Shown(caller["build"], bound.arguments))

    with patch.object(widgets, "Painter", Watched):
        yield calls


def main(names: Sequence[str]) -> None:
    course = Course.here()
    lessons = Table("Lesson", "Run All, solved", "check: median", "slowest")
    frames = Table("Widget", "Drawing", "interact", "Ratio", "Whole frame", "interact", "Ratio")
    for lesson in course.choose(names):
        release(course, lesson)
        folder = course.source / lesson
        notebook = nbformat.read(folder / f"{lesson}.ipynb", as_version=4)
        with watching_widgets() as calls:
            run = run_notebook(notebook, folder)
        tests = [one.cell.id for one in run.cells if is_test(one.cell)]
        with capture_output(), contextlib.chdir(folder):
            answers = [run.namespace[exercise_tested_by(name) or name] for name in tests]
            checks = [seconds(functools.partial(check, answer)) for answer in answers]
            for shown in calls:
                ours, stock, our_whole, stock_whole = compare(shown)
                frames.add_row(
                    f"{lesson[:2]} {shown.build.__name__}",
                    *(ms(ours), ms(stock), f"{stock / ours:.1f}x"),
                    *(ms(our_whole), ms(stock_whole), f"{stock_whole / our_whole:.1f}x"),
                )
        total = sum(one.seconds for one in run.cells)
        lessons.add_row(lesson, f"{total:.1f} s", ms(statistics.median(checks)), ms(max(checks)))
    Console(width=110).print(lessons, frames)


def ms(duration: float) -> str:
    return f"{1000 * duration:.1f} ms"


if __name__ == "__main__":
    main(sys.argv[1:])
