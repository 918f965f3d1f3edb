"""Run a notebook's cells in an IPython shell in this process, and keep what each one shows.

The tests and benchmarks of widgets need the live objects, which a worker cannot hand over.
"""

import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from nbformat import NotebookNode
from traitlets.config import Config

from source_helpers.cells.imports import working_in
from source_helpers.widgets import LiveFigure


@dataclass
class CellRun:
    cell: NotebookNode
    error: BaseException | None
    stdout: str
    stderr: str
    outputs: list[dict[str, Any]]
    live: list[LiveFigure]
    seconds: float

    @property
    def text(self) -> str:
        shown = (output.get("text/plain", "") for output in self.outputs)
        return "\n".join([self.stdout.rstrip(), *shown]).strip()


@dataclass
class LiveRun:
    namespace: dict[str, Any]
    cells: list[CellRun] = field(default_factory=list)

    @property
    def live(self) -> list[LiveFigure]:
        return [figure for cell in self.cells for figure in cell.live]


class _Shell(InteractiveShell):
    def enable_gui(self, gui: str | None = None) -> None:
        """Inline figures need no event loop."""


def fresh_shell() -> InteractiveShell:
    """This process's shell, emptied, and with figures inline as in Jupyter."""
    # With a cache of outputs, each reset would search the whole process for garbage.
    shell = _Shell.instance(config=Config({"HistoryManager": {"enabled": False}}), cache_size=0)
    shell.reset()
    shell.user_ns["__spec__"] = None  # It is `__main__` now, and multiprocessing reads this.
    plt.close("all")
    with capture_output():
        shell.enable_matplotlib("inline")
    return shell


def run_notebook(notebook: NotebookNode, folder: Path) -> LiveRun:
    """Run every code cell in `folder`, carrying on after an error."""
    shell = fresh_shell()
    run = LiveRun(shell.user_ns)
    live: list[LiveFigure] = []

    def collect(figure: LiveFigure) -> None:
        live.append(figure)
        figure._ipython_display_()

    formatters: Any = shell.display_formatter
    formatters.ipython_display_formatter.for_type(LiveFigure, collect)
    with working_in(folder):
        for cell in notebook.cells:
            if cell.cell_type != "code":
                continue
            start, live = time.perf_counter(), []
            with capture_output() as captured:
                result = shell.run_cell(cell.source, store_history=True)
            error = result.error_before_exec or result.error_in_exec
            outputs = [output.data for output in captured.outputs]
            seconds = time.perf_counter() - start
            run.cells.append(
                CellRun(cell, error, captured.stdout, captured.stderr, outputs, live, seconds)
            )
    return run
