"""Time `mlcourse grade` beside stock nbgrader, and beside stock nbgrader tuned by hand."""

import itertools
import os
import tempfile
from pathlib import Path

import click
import nbformat
import numpy as np
from nbgrader.api import Gradebook
from rich.console import Console
from rich.table import Table

from benchmarks.commands import clone, timed
from devtools.synthetic import scratch_course, synthetic_notebooks
from grader.course.files import write_atomically
from grader.course.folders import Course

STALL = 25.0


def hand_in(
    course: Course, lesson: str, count: int, slipping: float | None = None, skip_demos: bool = False
) -> Course:
    notebooks = synthetic_notebooks(course, lesson, np.random.default_rng(0), slipping)
    for number, notebook in enumerate(itertools.islice(notebooks, count)):
        demos = [cell for cell in notebook.cells if "-demo-" in cell.id][1:]  # 0 is the set-up.
        for cell in demos if skip_demos else []:
            cell.metadata.tags = ["skip-execution"]
        path = course.root / "submitted" / f"s{number:04}" / lesson / f"{lesson}.ipynb"
        write_atomically(path, nbformat.writes(notebook).encode())
    return course


def stock_seconds(course: Course, lesson: str, processes: int) -> float:
    """Wall time of `nbgrader autograde`, with each stall counted as a typical submission."""
    shares = ["".join(map(str, range(first, 10, processes))) for first in range(processes)]
    lines = [["nbgrader", "autograde", lesson, "--student", f"s*[{share}]"] for share in shares]
    seconds = timed(course, *lines).seconds
    stalled = 0.0
    for share in shares:
        done = course.root.glob(f"autograded/s*[{share}]/{lesson}/{lesson}.ipynb")
        gaps = np.diff(sorted(path.stat().st_mtime for path in done))
        stalled = max(stalled, sum(gap - np.median(gaps) for gap in gaps if gap > STALL))
    return seconds - stalled


def totals(course: Course, lesson: str) -> np.ndarray:
    with Gradebook(f"sqlite:///{course.root / 'gradebook.db'}") as gradebook:
        rows = sorted(gradebook.submission_dicts(lesson), key=lambda row: row["student"])
    return np.array([row["score"] for row in rows])


@click.command()
@click.argument("lessons", nargs=-1)
@click.option("--students", default=100, show_default=True)
@click.option("--ours-only", is_flag=True, help="Leave out stock nbgrader, which takes the time.")
def main(lessons: tuple[str, ...], students: int, ours_only: bool) -> None:
    here, console, cores = Course.here(), Console(width=120), min(os.cpu_count() or 1, 10)
    chosen = here.choose(lessons or ["02", "03"])
    with tempfile.TemporaryDirectory() as folder:
        base = scratch_course(here, Path(folder, "base"), chosen)
        table = Table(
            "Lesson", "Class", "mlcourse grade", "Memory", "Stock", "Tuned stock", "Totals"
        )
        sizes = [(lesson, students) for lesson in chosen] + [(chosen[0], n) for n in (1, 1000)]
        for lesson, count in sizes:
            name = f"{lesson}-{count}"
            ours = hand_in(clone(base, name), lesson, count)
            stock = None if ours_only or count > students else clone(ours, f"{name}-stock", True)
            fast = timed(ours, ["mlcourse", "grade", lesson])
            row = [lesson, f"{count:,}", f"{fast.seconds:.1f} s", f"{fast.megabytes:.0f} MB"]
            if stock:
                tuned = hand_in(clone(base, f"{name}-tuned", True), lesson, count, skip_demos=True)
                for course, processes in ((stock, 1), (tuned, min(cores, count))):
                    seconds = stock_seconds(course, lesson, processes)
                    row.append(f"{seconds:.1f} s ({seconds / fast.seconds:.1f}x)")
                gain = (totals(ours, lesson) - totals(stock, lesson)).round(2)
                row.append(f"{sum(gain == 0)} same, {sum(gain > 0)} higher, {sum(gain < 0)} lower")
            table.add_row(*row)
            console.print(*row, sep=" | ")
        console.print(table)


if __name__ == "__main__":
    main()
