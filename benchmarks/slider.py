"""Time lesson 02's slider for k in Chromium, from key press to picture, beside `interact`."""

import os
import statistics
import tempfile
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell
from playwright.sync_api import Locator, Page

from devtools.browser import new_page, server
from devtools.synthetic import scratch_course
from grader.course.files import write_atomically
from grader.course.folders import Course

LESSON, CALL = "02_knn", "figures.regression_slider("
ROUNDS, PRESSES = 6, 10
PAUSE_MS = 100
SIDE_BY_SIDE = """\
from benchmarks.notebooks import Stopwatch, under_interact, watching_widgets

with watching_widgets() as calls:
    {call}
under_interact(calls[0], Stopwatch())"""
STOPWATCH = """() => {
    let pressed, done;
    document.addEventListener("keydown", event => pressed = event.timeStamp, true);
    document.addEventListener("load", event => {
        if (event.target.tagName === "IMG" && event.target.checkVisibility())
            done?.(performance.now() - pressed);
    }, true);
    window.arm = () => { window.wait = new Promise(resolve => done = resolve); };
}"""


def write_notebook(course: Course) -> None:
    """The solved lesson down to the slider, which is then shown both ways."""
    notebook = nbformat.read(course.solved_notebook(LESSON), 4)
    at = next(n for n, cell in enumerate(notebook.cells) if CALL in cell.source)
    before, _, arguments = notebook.cells[at].source.partition(CALL)
    notebook.cells[at:] = [new_code_cell(before + SIDE_BY_SIDE.format(call=CALL + arguments))]
    notebook.metadata = nbformat.read(course.released_notebook(LESSON), 4).metadata
    write_atomically(course.work_notebook(LESSON), nbformat.writes(notebook).encode())


def press(page: Page, handle: Locator, key: str) -> float:
    """Milliseconds until the browser has loaded the new picture."""
    handle.focus()
    page.wait_for_timeout(PAUSE_MS)
    page.evaluate("arm()")
    page.keyboard.press(key)
    return page.evaluate("wait")


def measure(page: Page) -> list[list[float]]:
    """Our waits, and those of `interact`. They take turns, after a round to warm up."""
    page.get_by_text("| Idle").wait_for()
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    page.wait_for_selector(".widget-output img")
    page.evaluate(STOPWATCH)
    waits: list[list[float]] = [[], []]
    for lap in range(ROUNDS + 1):
        for handle, times in zip(page.locator(".noUi-handle").all(), waits, strict=True):
            key = "ArrowLeft" if lap % 2 else "ArrowRight"
            times += [press(page, handle, key) for _ in range(PRESSES)]
            page.wait_for_timeout(5 * PAUSE_MS)
    return [times[PRESSES:] for times in waits]


def main() -> None:
    os.environ["PYTHONPATH"] = str(Path(__file__).parents[1])  # For the kernel.
    with tempfile.TemporaryDirectory() as folder:
        course = scratch_course(Course.here(), Path(folder, "course"), [LESSON])
        write_notebook(course)
        with (
            server("mlcourse", "lab", cwd=course.root, home=Path(folder, "home")) as address,
            new_page() as page,
        ):
            page.goto(address.replace("/mlcourse?", f"/lab/tree/{LESSON}/{LESSON}.ipynb?"))
            ours, theirs = map(statistics.median, measure(page))
    print(f"Key press to picture: {ours:.1f} ms, interact {theirs:.1f} ms ({theirs / ours:.1f}x)")


if __name__ == "__main__":
    main()
