"""The handout: a notebook that carries all the files of its lesson."""

import ast
import base64
import gzip
import io
import json
import lzma
import re
import tarfile
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import nbformat
from nbformat import NotebookNode
lazy from nbconvert.filters import markdown2html_mistune

from grader.authoring.demo_outputs import bundle_of
from grader.authoring.distribution import HELPERS
from grader.authoring.outgoing import files_for_students
from grader.course.files import copy_files, files_in
from grader.course.folders import Course
from grader.notebook.outputs import display_output
from source_helpers.cells.statements import as_python
from source_helpers.checking.messages import Message, folded
from source_helpers.copies.handout_form import CREDITS, as_handout, released_path
from source_helpers.handouts import DATA
from source_helpers.recordings import RECORDED

ABOUT_THE_DATA = "DATA.md"
ALWAYS = "import source_helpers.handouts, source_helpers.notebook"
MAX_BYTES = 980_000
"""Kaggle refuses a notebook of over a megabyte, and a student's answers need room."""
LEFT_OUT = Message("waiting", "Run this cell for its pictures.")


def handout(course: Course, lesson: str) -> bytes:
    files = files_for_students(course, lesson)
    path = files.pop(f"{lesson}.ipynb")
    notebook = nbformat.read(path, as_version=4)
    about = [files.pop(ABOUT_THE_DATA)] if ABOUT_THE_DATA in files else []
    data = [name for name in files if not name.endswith(".py") and not _is_named(name, lesson)]
    code = [as_python(cell.source) for cell in notebook.cells if cell.cell_type == "code"]
    code += [file.read_text("utf-8-sig") for name, file in files.items() if name.endswith(".py")]
    shared = _shared_data(code)
    files |= {_name_of(one): one for one in (*_modules([ALWAYS, *code]), *shared)}
    with tempfile.TemporaryDirectory() as staging:
        folder = Path(staging)
        copy_files(files | {released_path(folder, lesson).name: path}, folder)
        for table in folder.glob(f"{HELPERS.name}/data/*.gz"):  # xz packs them tighter than gzip.
            table.write_bytes(gzip.compress(gzip.decompress(table.read_bytes()), 0, mtime=0))
        (folder / DATA).write_bytes("\n".join(data).encode())
        (folder / CREDITS).write_bytes(_credits(shared, about).encode())
        whole = as_handout(notebook, folder, _packed(files_in(folder)))
    return _within_limit(nbformat.from_dict(whole))


def _within_limit(notebook: NotebookNode) -> bytes:
    """If it takes that, without the largest stored pictures. Running a cell still shows them."""
    whole = content = _written(notebook)
    pictures = (cell for cell in notebook.cells if "image/png" in str(cell.get("outputs")))
    for cell in sorted(pictures, key=lambda cell: -len(str(cell.outputs))):
        if len(content) > MAX_BYTES:
            note = display_output(bundle_of(LEFT_OUT))
            cell.outputs = [nbformat.from_dict(note | {"metadata": RECORDED})]
            content = _written(notebook)
    return content if len(content) <= MAX_BYTES else whole


def _written(notebook: NotebookNode) -> bytes:
    return f"{json.dumps(notebook, indent=1)}\n".encode()


def _is_named(name: str, lesson: str) -> bool:
    """Such a file is generated: an author's file of that name is private."""
    return name.startswith(f"{lesson}.")


def _name_of(helper: Path) -> str:
    return helper.relative_to(HELPERS.parent).as_posix()


def _shared_data(code: Iterable[str]) -> list[Path]:
    """Each has the name of the function that loads it, which is an attribute or is imported."""
    nodes = [node for text in code for node in ast.walk(ast.parse(text))]
    named = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    named |= {node.name for node in nodes if isinstance(node, ast.alias)}
    return [file for name, file in files_in(HELPERS / "data").items() if _stem(name) in named]


def _stem(name: str) -> str:
    return name.partition(".")[0]


def _modules(code: Iterable[str]) -> set[Path]:
    """The files of `source_helpers` that this code leads to."""
    found, waiting = set[Path](), list(code)
    while waiting:
        for name in _imported(waiting.pop()):
            path = HELPERS.parent.joinpath(*name.split("."))
            for one in (path, *path.parents):
                for file in {one / "__init__.py", Path(f"{one}.py")} - found:
                    if file.is_relative_to(HELPERS) and file.is_file():
                        found.add(file)
                        waiting.append(file.read_text(encoding="utf-8"))
    return found


def _imported(code: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def _credits(shared: Iterable[Path], about: Iterable[Path]) -> str:
    texts = [path.read_text("utf-8-sig", "replace") for path in about]
    if used := "|".join(_stem(path.name) for path in shared):
        table = (HELPERS / "data" / "README.md").read_text(encoding="utf-8")
        texts.append(re.sub(rf"(?m)^\| `(?!(?:{used})`).*\n", "", table))
    title = f"About the data ({ABOUT_THE_DATA})"
    return folded(title, markdown2html_mistune("\n\n".join(texts))) if texts else ""


def _packed(files: Mapping[str, Path]) -> str:
    """One stream, so that a picture which is in the notebook and in a recording costs once."""
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w") as archive:
        for name, file in sorted(files.items()):
            entry = tarfile.TarInfo(name)
            entry.size = file.stat().st_size
            archive.addfile(entry, io.BytesIO(file.read_bytes()))
    return base64.b64encode(lzma.compress(content.getvalue())).decode()
