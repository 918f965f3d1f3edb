"""Spare each command the second that importing takes, where most of it is never used.

Our own modules say `lazy import`. Other packages have no setting for it, so this speaks for them.
"""

import atexit
import gc
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

SLOW_AND_OPTIONAL = "rfc3987_syntax"
"""jsonschema builds this parser for IRIs if it is installed. No notebook's schema has an IRI."""
EXTENSIONS = ("assignment_list", "course_list", "formgrader", "validate_assignment")
PUT_OFF = {
    "nbgrader": [f"nbgrader.server_extensions.{name}" for name in EXTENSIONS],
    "nbgrader.auth": ["nbgrader.auth.jupyterhub"],
    "nbgrader.utils": ["nbformat.notebooknode", "setuptools.archive_util"],
}
"""For each module, those of its imports that wait until they are used."""
OBJECTS_PER_COLLECTION = 100_000


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__lazy_modules__"] = PUT_OFF[module.__name__]
        super().exec_module(module)


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name == SLOW_AND_OPTIONAL:
            raise ModuleNotFoundError(name=name)
        if name in PUT_OFF and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _Loader(name, spec.origin)
            return spec
        return None


_FINDER = _Finder()


def start_quickly() -> None:
    if _FINDER not in sys.meta_path:
        sys.meta_path.insert(0, _FINDER)
        # Modules are not garbage, yet each search for some passes over them, as does the exit.
        gc.set_threshold(OBJECTS_PER_COLLECTION)
        atexit.register(gc.freeze)
