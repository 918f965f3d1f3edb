"""What we rely on in other packages, where they promise nothing."""

import subprocess
import sys
from pathlib import Path

import nbformat
import nbgrader.nbgraderformat


def test_no_notebook_schema_needs_the_parser_that_commands_leave_out():
    schemas = [
        p
        for one in (nbformat, nbgrader.nbgraderformat)
        for p in Path(one.__file__).parent.rglob("*.json")
    ]
    assert schemas and not any('"iri' in path.read_text(encoding="utf-8") for path in schemas)
    program = (
        "import sys; from grader.commands.startup import *; start_quickly();"
        "import nbformat; nbformat.validate(nbformat.v4.new_notebook());"
        "assert SLOW_AND_OPTIONAL not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_the_learners_commands_do_without_nbgrader():
    modules = ", ".join(f"grader.commands.{name}" for name in ("status", "update", "solution"))
    program = f"import sys, grader.cli, {modules}; assert 'nbgrader' not in sys.modules"
    subprocess.run([sys.executable, "-c", program], check=True)
