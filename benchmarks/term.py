"""Time every other command on a small and a large input, and feedback beside nbgrader's."""

import itertools
import shutil
import tempfile
import time
import urllib.request
import zipfile
from collections.abc import Sequence
from pathlib import Path

import click
import nbformat
import numpy as np
from rich.console import Console
from rich.table import Table

from benchmarks.commands import clone, timed
from benchmarks.grading import hand_in
from devtools.browser import server
from devtools.synthetic import scratch_course, synthetic_notebooks
from grader.authoring.source import read_source
from grader.course.files import write_atomically
from grader.course.folders import Course

COMPARED = 100
SINGLE = "12"
LARGEST_DOWNLOAD = 3000
"""A zip of more would pass the limit of `collect`."""


def write_canvas_files(course: Course, lesson: str, count: int) -> None:
    notebooks = synthetic_notebooks(course, lesson, np.random.default_rng(2))
    rows = [f"Student,ID,Section,{lesson} (1)", "Points Possible,,,100"]
    with zipfile.ZipFile(course.root / "download.zip", "w") as archive:
        for number, notebook in enumerate(itertools.islice(notebooks, count), start=1):
            archive.writestr(
                f"synthetic_{number}_{number}_work.ipynb", nbformat.v4.writes(notebook)
            )
            rows.append(f"Synthetic,{number},A,")
    (course.root / "canvas.csv").write_text("\n".join(rows))


def class_column(base: Course, lesson: str, size: int) -> dict[str, str]:
    """By command, in the order in which they run."""
    course, times = clone(base, f"class-{size}"), {}
    steps = {
        "collect": ["collect", lesson, "download.zip"],
        "grade": ["grade", lesson],
        "grade, nothing new": ["grade", lesson],
        "feedback, the first": ["feedback", lesson],
        "feedback": ["feedback", lesson],
        "report": ["report", lesson],
        "export": ["export"],
        "export --into": ["export", "--into", "canvas.csv"],
        "totals": ["totals"],
        "mark --sheet": ["mark", lesson, "--sheet", "sheet.csv"],
    }
    if size > LARGEST_DOWNLOAD:
        del steps["collect"], steps["export --into"]
        hand_in(course, lesson, size, "third")
    else:
        write_canvas_files(course, lesson, size)
    for name, line in steps.items():
        times[name] = timed(course, ["mlcourse", *line])
    column = {name: f"{one.seconds:.2f} s, {one.megabytes:.0f} MB" for name, one in times.items()}
    if size == COMPARED:
        own_page = "--GenerateFeedback.exporter_class=nbconvert.HTMLExporter"
        theirs = timed(course, ["nbgrader", "generate_feedback", lesson, "--force", own_page])
        column["nbgrader generate_feedback"] = f"{theirs.seconds:.1f} s"
    return column


def class_table(base: Course, lesson: str, sizes: Sequence[int]) -> Table:
    columns = [class_column(base, lesson, size) for size in sizes]
    table = Table("Command", *(f"{size:,}" for size in sizes), title=lesson)
    for name in dict.fromkeys(itertools.chain(*columns)):
        table.add_row(name, *(column.get(name, "") for column in columns))
    return table


def home_page_seconds(course: Course) -> float:
    """From the first request until every notebook that has changed has been run."""
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with server("mlcourse", "lab", cwd=course.root, home=course.root / "home") as address:
        start = time.perf_counter()
        while b'aria-busy="true"' in direct.open(address).read():
            pass
        return time.perf_counter() - start


def lessons_table(here: Course, root: Path) -> Table:
    """The commands whose input is lessons: one of them, and all, solved."""
    for folder in (here.solutions, here.notebooks):
        shutil.copytree(folder, root / folder.name)
    shutil.copy(here.root / "nbgrader_config.py", root)
    course, lessons = Course(root), here.choose([])
    [one] = here.choose([SINGLE])
    table = Table("Command", one, f"All {len(lessons)}")
    for name in ("release", "zip", "handout", "site", "update", "status"):
        if name == "update":
            for lesson in lessons:
                solved = nbformat.writes(read_source(course.solutions / lesson).notebook)
                write_atomically(course.work_notebook(lesson), solved.encode())
        times = (timed(course, ["mlcourse", name, *which]) for which in ([one], []))
        table.add_row(name, *(f"{one.seconds:.1f} s" for one in times))
    all_changed = home_page_seconds(course)
    course.work_notebook(one).touch()
    table.add_row("the home page", f"{home_page_seconds(course):.1f} s", f"{all_changed:.1f} s")
    table.add_row("--help", f"{timed(course, ['mlcourse', '--help']).seconds:.2f} s")
    return table


@click.command()
@click.argument("lesson", default="09")
@click.argument("sizes", nargs=-1, type=int)
def main(lesson: str, sizes: tuple[int, ...]) -> None:
    """With SIZES, only the commands on a class are timed."""
    here, console = Course.here(), Console(width=140)
    [lesson] = here.choose([lesson])
    with tempfile.TemporaryDirectory() as folder:
        if not sizes:
            console.print(lessons_table(here, Path(folder, "lessons")))
        base = scratch_course(here, Path(folder, "base"), [lesson])
        console.print(class_table(base, lesson, sizes or [7, COMPARED, 1000]))


if __name__ == "__main__":
    main()
