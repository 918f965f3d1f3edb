"""Mark a synthetic class in Chromium: key presses, page loads, and the wait for each screen."""

import statistics
import tempfile
from pathlib import Path

import click
import numpy as np
from playwright.sync_api import Page
from rich.console import Console
from rich.table import Table

from benchmarks.commands import clone, timed
from benchmarks.grading import hand_in
from devtools.browser import new_page, server
from devtools.synthetic import scratch_course
from grader.course.folders import Course

MOST_SCREENS = 100
STOPWATCH = """
window.waited = () => new Promise((done) => {
  const look = () => document.body.ariaBusy === "false"
    ? requestAnimationFrame(() => done(performance.now() - window.pressed))
    : setTimeout(look);
  look();
});
addEventListener("keydown", (event) => { window.pressed = event.timeStamp; }, true);
"""
"""From the key's event to the first frame after the reply, on the browser's own clock."""


def mark_in_browser(page: Page, address: str) -> list[str]:
    """Each answer earns each rubric item with probability 2/3."""
    rng, loads, waits = np.random.default_rng(0), [], dict[str, list[float]](mark=[], next=[])
    page.on("load", lambda _: loads.append(1))
    page.goto(address)
    page.wait_for_selector("#rubric h2")
    page.evaluate(STOPWATCH)
    while page.locator("#rubric h2").count() and len(waits["next"]) < MOST_SCREENS:
        items = range(1, page.locator("#rubric .line").count() + 1)
        keys = [str(number) for number in items if rng.random() < 2 / 3]
        for key in [*(["a"] if len(keys) == len(items) else keys or ["0"]), "Enter"]:
            page.keyboard.press(key)
            waits["next" if key == "Enter" else "mark"].append(page.evaluate("waited()"))
    counts = len(waits["next"]), sum(map(len, waits.values())), len(loads)
    times = (
        f"{statistics.median(some):.0f} ms ({np.percentile(some, 95):.0f})"
        for some in waits.values()
    )
    return [*map(str, counts), *times]


@click.command()
@click.argument("lesson", default="09")
@click.argument("sizes", nargs=-1, type=int)
def main(lesson: str, sizes: tuple[int, ...]) -> None:
    [lesson] = (here := Course.here()).choose([lesson])
    columns = "Class", "Screens", "Key presses", "Page loads", "A tick", "The next answer"
    table = Table(*columns, title=f"{lesson}: medians, and 95th percentiles")
    with tempfile.TemporaryDirectory() as folder:
        base = scratch_course(here, Path(folder, "base"), [lesson])
        for size in sizes or (30, 1000):
            course = hand_in(clone(base, f"class-{size}"), lesson, size)
            timed(course, ["mlcourse", "grade", lesson])
            serving = server("mlcourse", "mark", lesson, cwd=course.root, home=Path(folder, "home"))
            with serving as address, new_page() as page:
                table.add_row(f"{size:,}", *mark_in_browser(page, address))
    Console(width=120).print(table)


if __name__ == "__main__":
    main()
