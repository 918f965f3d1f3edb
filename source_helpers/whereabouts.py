"""Find a lesson's files, and the student's saved copies of it, from a notebook's folder."""

import contextlib
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from source_helpers.checking.records import record_path
from source_helpers.handouts import first_folder, unpacked
from source_helpers.unattended import is_unattended

COLAB_NOTEBOOKS = Path("drive/MyDrive/Colab Notebooks")
"""Where they are once Google Drive is mounted."""


def lesson_folders(name: str) -> list[Path]:
    """Those with the lesson's checks, nearest first: a handout's, this, a sibling, the course's."""
    here = Path.cwd()
    folders = [*unpacked, here]
    for parent in (here, *here.parents):
        folders += [parent / name, parent, parent / "notebooks" / name]
    return [folder for folder in dict.fromkeys(folders) if record_path(folder, name).is_file()]


def copies_in(folder: Path, lesson: str) -> list[Path]:
    return copies_among(folder.glob("*.ipynb"), lesson)


def saved_copies(lesson: str) -> Iterator[Path]:
    """Those that are near, and only if more are wanted, those of other zips and handouts."""
    seen = set()
    for path in _near_and_far(lesson):
        if path not in seen:
            seen.add(path)
            yield path


def _near_and_far(lesson: str) -> Iterator[Path]:
    here = Path.cwd()
    for folder in (here, *first_folder, *lesson_folders(lesson), here / COLAB_NOTEBOOKS):
        yield from copies_in(folder, lesson)
    if common := _common_folder():
        named = [f"*{lesson}*.ipynb", f"*/*{lesson}*.ipynb"]
        patterns = [*named, *(f"{'*/' * depth}{lesson}/*.ipynb" for depth in range(3))]
        found = {path for pattern in patterns for path in common.glob(pattern)}
        yield from copies_among(filter(_is_mine, found), lesson)


def _common_folder() -> Path | None:
    """The one that holds the student's zips, handouts or lessons' folders."""
    here = Path.cwd()
    if is_unattended():  # There, the neighbours are other students.
        return None
    if unpacked or here.parent.name == "work":
        folder = here.parent
    elif (here / "source_helpers.py").exists():
        folder = here.parent.parent
        with contextlib.suppress(OSError):  # Windows unzips into a folder of its own.
            folder = folder.parent if len(list(folder.iterdir())) == 1 else folder
    else:
        return None
    return None if folder in Path.home().parents else folder


def _is_mine(path: Path) -> bool:
    """On a shared machine, a classmate's code must not be run."""
    with contextlib.suppress(OSError):
        return path.stat().st_uid == Path.cwd().stat().st_uid
    return False


def copies_among(paths: Iterable[Path], lesson: str) -> list[Path]:
    """The one that was saved last first. A damaged file may be known only by its name."""
    says_so = re.compile(rf"start_lesson\(\\?[\"']{lesson}\\?[\"']".encode())
    saved = {}
    for path in paths:
        with contextlib.suppress(OSError):
            content = path.read_bytes()
            is_cut_short = lesson in path.stem and not content.rstrip().endswith(b"}")
            if path.stem == lesson or is_cut_short or says_so.search(content):
                saved[path] = path.stat().st_mtime
    return sorted(saved, key=saved.__getitem__, reverse=True)
