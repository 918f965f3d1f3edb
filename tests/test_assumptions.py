"""What we rely on in other packages, where they promise nothing."""

import subprocess
import sys
from pathlib import Path

import nbformat
import nbgrader.nbgraderformat

from tests.support import clone_course, command, hand_in, mlcourse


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


def test_a_command_with_nothing_to_grade_leaves_the_slow_packages_alone(knn, solved, tmp_path):
    course = clone_course(knn, tmp_path / "course")
    hand_in(course, "a", "02_knn", solved)
    assert mlcourse(course, "grade", "02").exit_code == 0
    program = (
        "import sys; from grader.cli import main\n"
        "for line in ('export', 'feedback 02', 'report 02'):\n"
        "    main(line.split(), standalone_mode=False)\n"
        "print(*sys.modules)"
    )
    loaded = command("python", "-c", program, cwd=course.root).stdout.split()
    slow = {"IPython", "jupyter_server", "jupytext", "nbconvert", "requests", "scipy", "setuptools"}
    assert "nbgrader.api" in loaded and not slow.intersection(loaded)


def test_the_learners_commands_do_without_nbgrader():
    modules = ", ".join(f"grader.commands.{name}" for name in ("status", "update", "solution"))
    program = f"import sys, grader.cli, {modules}; assert 'nbgrader' not in sys.modules"
    subprocess.run([sys.executable, "-c", program], check=True)
