"""Time `mlcourse grade` beside stock nbgrader, and beside stock nbgrader tuned by hand.

Stock nbgrader would take hours, so it gets the first few of each class, and its time is scaled up.
"""

import itertools
import os
import statistics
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
KINDS = {"solved": 0, "third": 1 / 3, "mixed": None}
"""By name, the `slipping` of a synthetic class."""
CLASSES = ("06:1000:third", "02:100:solved", "09:250:mixed", "02:1:solved")


def hand_in(
    course: Course, lesson: str, count: int, kind: str = "mixed", skip_demos: bool = False
) -> Course:
    notebooks = synthetic_notebooks(course, lesson, np.random.default_rng(0), KINDS[kind])
    for number, notebook in enumerate(itertools.islice(notebooks, count)):
        demos = [cell for cell in notebook.cells if "-demo-" in cell.id][1:]  # 0 is the set-up.
        for cell in demos if skip_demos else []:
            cell.metadata.tags = ["skip-execution"]
        path = course.root / "submitted" / f"s{number:05}" / lesson / f"{lesson}.ipynb"
        write_atomically(path, nbformat.v4.writes(notebook).encode())
    return course


def stock_seconds(course: Course, lesson: str, processes: int, count: int) -> float:
    """What `nbgrader autograde` would take for `count` submissions like those in `course`.

    Its start-up is counted once, and a submission that takes over `STALL` as a typical one.
    """
    shares = ["".join(map(str, range(first, 10, processes))) for first in range(processes)]
    lines = [["nbgrader", "autograde", lesson, "--student", f"s*[{share}]"] for share in shares]
    seconds, gaps = timed(course, *lines).seconds, []
    for share in shares:
        done = course.root.glob(f"autograded/s*[{share}]/{lesson}/{lesson}.ipynb")
        gaps.append(np.diff(sorted(path.stat().st_mtime for path in done)))
    if not (usual := [gap for own in gaps for gap in own if gap <= STALL]):
        return seconds
    typical, rest = statistics.fmean(usual), count - len(list(course.root.glob("submitted/*")))
    stalled = max(sum(gap - typical for gap in own if gap > STALL) for own in gaps)
    return seconds - stalled + rest * typical / processes


def totals(course: Course, lesson: str) -> np.ndarray:
    with Gradebook(f"sqlite:///{course.root / 'gradebook.db'}") as gradebook:
        rows = sorted(gradebook.submission_dicts(lesson), key=lambda row: row["student"])
    return np.array([row["score"] for row in rows])


def compare(base: Course, lesson: str, count: int, kind: str, sample: int) -> list[str]:
    name = f"{lesson}-{count}-{kind}"
    ours = hand_in(clone(base, name), lesson, count, kind)
    fast = timed(ours, ["mlcourse", "grade", lesson])
    row = [lesson, f"{count:,} {kind}", f"{fast.seconds:.1f} s", f"{fast.megabytes:.0f} MB"]
    if not (sample := min(sample, count)):
        return row
    stock = hand_in(clone(base, f"{name}-stock", True), lesson, sample, kind)
    tuned = hand_in(clone(base, f"{name}-tuned", True), lesson, sample, kind, skip_demos=True)
    for course, processes in ((stock, 1), (tuned, min(os.process_cpu_count() or 1, 10, sample))):
        seconds = stock_seconds(course, lesson, processes, count)
        row.append(f"{seconds:,.1f} s ({seconds / fast.seconds:.1f}x)")
    gain = (totals(ours, lesson)[:sample] - totals(stock, lesson)).round(2)
    return [*row, f"{sum(gain == 0)} same, {sum(gain > 0)} higher, {sum(gain < 0)} lower"]


@click.command()
@click.argument("classes", metavar="[LESSON:STUDENTS:solved|third|mixed]...", nargs=-1)
@click.option("--sample", default=12, show_default=True, help="How many stock nbgrader gets.")
def main(classes: tuple[str, ...], sample: int) -> None:
    here, console = Course.here(), Console(width=140)
    table = Table("Lesson", "Class", "mlcourse grade", "Memory", "Stock", "Tuned stock", "Totals")
    for name, count, kind in (one.split(":") for one in classes or CLASSES):
        [lesson] = here.choose([name])
        with tempfile.TemporaryDirectory() as folder:
            base = scratch_course(here, Path(folder, "base"), [lesson])
            table.add_row(*(row := compare(base, lesson, int(count), kind, sample)))
        console.print(*row, sep=" | ")
    console.print(table)


if __name__ == "__main__":
    main()
