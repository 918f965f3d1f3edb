"""Tell the course's text from the student's, in a copy of this release or of an earlier one."""

import difflib
import hashlib
import re
from collections.abc import Iterator, Mapping
from typing import Any

from source_helpers.cells.ids import is_numbered
from source_helpers.cells.statements import Statement, statements
from source_helpers.copies.reading import Cell, Submitted
from source_helpers.copies.release_record import ReleaseRecord, fingerprint_text
from source_helpers.copies.roles import ALIKE, NotebookCell, flag, likeness, reads_as, squeezed


class Provenance:
    """The evidence is the record of each release's cells, or else nbgrader's checksum of one."""

    def __init__(self, released: Mapping[str, Any], submitted: Submitted) -> None:
        ours, self._theirs = ReleaseRecord.of(released), submitted.release
        self._texts = {*self._theirs.cells.values(), *ours.cells.values(), *ours.earlier}
        self._now = ours.cells or {
            cell.get("id"): fingerprint_text(cell["source"]) for cell in released["cells"]
        }
        self._released = {cell.get("id"): cell for cell in released["cells"]}
        # An ordinary nbgrader notebook has no record, and is taken to have had one release.
        self._same_release = self._theirs.digest == ours.digest

    def had(self, original: NotebookCell) -> bool:
        """Whether the student's release is known to have had this cell."""
        same = self._same_release and bool(self._theirs.digest)
        if is_numbered(original.get("id", "")) and self._theirs.cells:
            return self._was_given(original)
        return same or original.get("id") in self._theirs.cells

    def is_current(self, cell: Cell, original: NotebookCell) -> bool:
        """Whether the student is known to have been given `cell` as `original` is now."""
        if self._theirs.cells:
            return self._was_given(original)
        checksum = flag(cell.original, "checksum")
        return self._same_release or bool(checksum and checksum == flag(original, "checksum"))

    def _was_given(self, original: NotebookCell) -> bool:
        return fingerprint_text(original["source"]) in self._theirs.cells.values()

    def is_untouched(self, cell: Cell) -> bool:
        """Whether it is just as some release had it. If not, it may hold the student's words."""
        fingerprint = fingerprint_text(cell.source)
        if fingerprint not in self._texts and self._theirs.cells:
            return False
        if fingerprint in self._texts and not self._is_reindented(cell, fingerprint):
            return True
        try:
            return checksum_of(cell) == flag(cell.original, "checksum")
        except (TypeError, ValueError):
            return False

    def _is_reindented(self, cell: Cell, fingerprint: str) -> bool:
        """A fingerprint is blind to indentation, which may be all that a repair needs."""
        alike = [one for name, one in self._released.items() if self._now.get(name) == fingerprint]
        return bool(alike) and not any(reads_as(cell.source, one) for one in alike)

    def is_superseded(self, cell: Cell) -> bool:
        """Whether it is a demo or a passage of another release, whose id may have passed on."""
        name = cell.grade_id or cell.id
        if not is_numbered(name) or cell.source == self._released.get(name, {}).get("source"):
            return False
        return fingerprint_text(cell.source) != self._now.get(name) and self.is_untouched(cell)

    def typed_into(self, original: NotebookCell, cell: Cell) -> str:
        """What the student added to their copy of one of the course's cells."""
        given = original["source"]
        if reads_as(cell.source, original) or self.is_untouched(cell):
            return ""
        if original["cell_type"] == "code":
            return "\n".join(_typed_code(given, cell.code, self.is_current(cell, original)))
        return "\n\n".join(_typed_text(given, cell.source))


def checksum_of(cell: Cell) -> str:
    """What nbgrader would store for it. A learner does not have nbgrader."""
    graded, solution = (flag(cell.original, name) or False for name in ("grade", "solution"))
    locked = not solution and (graded or flag(cell.original, "locked") or False)
    points = float(flag(cell.original, "points")) if graded else ""
    text = f"{cell.source}{cell.kind}{graded}{solution}{locked}{cell.grade_id}{points}"
    return hashlib.md5(text.encode(), usedforsecurity=False).hexdigest()


def _typed_text(given: str, theirs: str) -> Iterator[str]:
    before, after = given.split("\n"), theirs.split("\n")
    lines = difflib.SequenceMatcher(None, [*map(squeezed, before)], [*map(squeezed, after)], False)
    for change, old_start, old_end, start, end in lines.get_opcodes():
        old, new = "\n".join(before[old_start:old_end]), "\n".join(after[start:end])
        if change != "equal" and (text := new.removeprefix(old).strip()):
            yield text


def _typed_code(given: str, theirs: str, current: bool) -> Iterator[str]:
    """Their statements and comments. What may be an earlier release's code is never run."""
    ours = {one.shape: one for one in statements(given)}
    replaced = [ours[shape] for shape in ours.keys() - {one.shape for one in statements(theirs)}]
    typed = [one for one in statements(theirs) if one.shape not in ours]
    found: list[tuple[int, str]] = []
    for one in typed:
        if current or not _is_earlier_version(one, replaced):
            found.append((one.line, one.text))
        else:
            found.append((one.line, commented_out(one.text)))
    known = set(comments_in("\n".join([given, *(one.text for one in typed)])))
    for number, line in enumerate(theirs.split("\n"), start=1):
        found += [(number, comment) for comment in comments_in(line) if comment not in known]
    return (text for _, text in sorted(found, key=lambda pair: pair[0]))


def _is_earlier_version(statement: Statement, replaced: list[Statement]) -> bool:
    if statement.is_import:
        rebound = {name for one in replaced if one.is_import for name in one.binds}
        return statement.binds <= rebound or "source_helpers" in statement.libraries
    return any(likeness(statement.text, one.text) > ALIKE for one in replaced)


def comments_in(code: str) -> list[str]:
    return [comment.strip() for comment in re.findall("#.*", code)]


def commented_out(text: str) -> str:
    return "\n".join(f"# {line}".rstrip() for line in text.split("\n"))
