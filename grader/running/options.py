"""The settings of grading, as `c.Grading.<name>` in `nbgrader_config.py`."""

from typing import Any

from traitlets import Bool, Dict, Float, Integer, List, Unicode
from traitlets.config import Configurable

from source_helpers.checking.limits import CALL_SECONDS, MEMORY


class Grading(Configurable):
    unconfined = Bool(False, help="Run student code with all of your rights.").tag(config=True)
    fork = Bool(True, help="Fork workers, on Linux. Confinement needs it.").tag(config=True)

    case_seconds = Float(CALL_SECONDS, min=0.1, help="For one call of an answer.").tag(config=True)
    cell_seconds = Float(30, min=0.1, help="For a cell, or a student's statement.").tag(config=True)
    notebook_seconds = Float(900, min=0.1, help="For a whole notebook.").tag(config=True)
    memory_mb = Integer(MEMORY >> 20, min=256, help="For a worker's processes.").tag(config=True)
    processes = Integer(64, min=1, help="Running at once in a worker.").tag(config=True)
    file_mb = Integer(256, min=1, help="For one file that a worker writes.").tag(config=True)
    disk_mb = Integer(1024, min=1, help="For a worker's scratch folder.").tag(config=True)
    output_characters = Integer(100_000, min=100, help="Kept of a cell's text.").tag(config=True)

    readable = List(Unicode(), help="More paths that workers may read.").tag(config=True)
    writable = List(Unicode(), help="More paths that workers may change.").tag(config=True)
    environment = Dict(Unicode(), help="More variables for workers.").tag(config=True)

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        # A course that has given its cells more time under nbgrader keeps it.
        for section in ("ExecutePreprocessor", "Execute"):
            if "timeout" in self.config[section] and "cell_seconds" not in self.config.Grading:
                timeout = self.config[section].timeout
                self.cell_seconds = timeout if timeout and timeout > 0 else self.notebook_seconds
        if "notebook_seconds" not in self.config.Grading:
            self.notebook_seconds = max(self.notebook_seconds, 3 * self.cell_seconds)

    def as_dict(self) -> dict[str, Any]:
        return self.trait_values(config=True)
