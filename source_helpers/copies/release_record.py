"""What a release writes about itself into a notebook, under `metadata.mlcourse`.

It tells which files belong to the notebook, and whether someone has edited it since.
"""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from source_helpers.checking.records import measures_path, record_path


@dataclass(frozen=True)
class ReleaseRecord:
    digest: str = ""
    """A fingerprint of the cells as they were released."""
    ran: str = ""
    """A fingerprint of the code and the files that last ran to the end without an error."""
    files: Sequence[str] = ()
    """The files that belong beside the notebook."""
    cells: Mapping[str, str] = field(default_factory=dict)
    """A fingerprint of each cell's text, by its id."""
    earlier: Sequence[str] = ()
    """The fingerprints of the cells that only earlier releases had."""
    made_from: str = ""
    """In source/, a fingerprint of the lesson's folder and of its notebook in notebooks/."""
    checks: str = ""
    """A fingerprint of what the hidden cases are made from. Early releases have none."""

    @classmethod
    def of(cls, notebook: Any) -> Self:
        """What a notebook says, if that is well formed. A student's copy may say anything."""
        try:
            stored = dict(notebook["metadata"]["mlcourse"])
            cells = {name: str(digest) for name, digest in dict(stored.get("cells", {})).items()}
            keys = ("digest", "ran", "earlier", "made_from", "checks")
            digest, ran, earlier, made_from, checks = (str(stored.get(key, "")) for key in keys)
            files = stored.get("files", ())
            return cls(digest, ran, files, cells, earlier.split(), made_from, checks)
        except (ValueError, KeyError, TypeError):
            return cls()

    @classmethod
    def read(cls, notebook: Path) -> Self:
        """A notebook that is missing or damaged has an empty record."""
        try:
            return cls.of(json.loads(notebook.read_bytes()))
        except (OSError, ValueError):
            return cls()


def fingerprint_text(text: str) -> str:
    """The same whatever an editor does to the white space."""
    return hashlib.sha256(ascii(text.split()).encode()).hexdigest()[:8]


def is_outdated(copy: Path, released: Path) -> bool:
    """Whether a learner's notebook comes from another release, or no longer says which."""
    return ReleaseRecord.read(copy).digest != ReleaseRecord.read(released).digest


def files_beside(notebook: Path) -> dict[str, Path]:
    """What a student gets with a released notebook. Anything else in its folder is not ours."""
    folder, lesson = notebook.parent, notebook.stem
    # Format version 1 had no list, and only these two.
    checks = [record_path(folder, lesson), measures_path(folder, lesson)]
    names = ReleaseRecord.read(notebook).files or [path.name for path in checks if path.exists()]
    return {name: folder / name for name in names}
