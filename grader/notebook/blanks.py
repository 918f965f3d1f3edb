"""A blank earns a final 0 only if its answer can be nowhere else in what was handed in."""

import difflib
import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from grader.notebook.pictures import PICTURE
from grader.notebook.rebuilt import Rebuilt, RebuiltCell
from source_helpers.cells.statements import defines_any, is_whole, statements
from source_helpers.copies.arranging import Arrangement
from source_helpers.copies.matching import TOP
from source_helpers.copies.reading import MAX_TEXT, Cell
from source_helpers.copies.roles import (
    ALIKE,
    asked_functions,
    is_answer,
    is_exploration,
    is_fixed,
    is_marked,
    is_test,
)

NEARBY = 3
"""How many released cells away from a question a comment in a function may be meant for it."""
NOT_CODE = re.compile(r"#.*|(?s:\"\"\".*?\"\"\"|'''.*?''')|\"[^\"\n]*\"|'[^'\n]*'")
SENTENCE = re.compile(r"(?:\b[^\W\d_]+[ ,.;:'’]+){4}\w|[^\W\x00-\u024f]{8}")
"""Five words in a row, or a long run of a script that may have no spaces."""
AFTER_PLACEHOLDER = re.compile(
    r"(?m)^    raise NotImplementedError.*(?:\n[ \t]*(?:#.*)?$)*+\n    \S"
)
CODE_AND_DATA = (".py", ".csv", ".tsv", ".json", ".npy", ".npz", ".pkl", ".gz")


class Blanks:
    """`parts` are the released cells, and `own` the student's, by the released cell above them."""

    def __init__(
        self, arranged: Arrangement, parts: Sequence[RebuiltCell], own: Mapping[int, list[Cell]]
    ) -> None:
        self.arranged, self.sections, self.parts, self.own = arranged, arranged.sections, parts, own

    def doubts(self) -> dict[str, str]:
        """By the id of an answer cell."""
        found = {}
        for n, part in enumerate(self.parts):
            if is_answer(self.sections[n].released):
                reasons = self._about_blank(n) if part.is_blank_answer else self._about_attempt(n)
                if reason := next(reasons, ""):
                    found[part.grade_id] = f"{part.grade_id} {reason}"
        return found

    def _about_attempt(self, n: int) -> Iterator[str]:
        """An answer that its test would take for a blank."""
        part, asked = self.parts[n], asked_functions(self.sections[n].released)
        if asked and AFTER_PLACEHOLDER.search(part.source):
            yield "has code below the `raise NotImplementedError()` that it came with."
        code = statements(part.source) if asked else ()
        others = [one.defines for one in code if one.defines]
        if others and not any(name in one.binds for one in code for name in asked):
            yield f"is not defined in its cell, but a function called {others[-1]} is."

    def _about_blank(self, n: int) -> Iterator[str]:
        section = self.sections[n]
        if n in self.arranged.refiled.values():
            yield "is blank, and a copy of its cell was taken for another question."
        if not section.copies and not self.arranged.provenance.had(section.released):
            yield "has no cell in this notebook, which may be older than that task."
        if is_exploration(section.released):
            yield from (f"is blank, but {what}." for what in self._stray_exploring(n))
        elif is_marked(section.released):
            for text in self._stray_writing(n):
                start = textwrap.shorten(
                    PICTURE.sub("(a picture)", text)[:500], 60, placeholder=" ..."
                )
                yield f'is blank, but there is written text elsewhere: "{start}"'
        else:
            yield from (f"is blank, but {what}." for what in self._stray_code(n))

    def _stray_code(self, n: int) -> Iterator[str]:
        every = {name for one in self.sections for name in asked_functions(one.released)}
        asked = asked_functions(self.sections[n].released)
        test = next((one.released for one in self.sections[n:] if is_test(one.released)), None)
        tested = {name for one in statements(test["source"] if test else "") for name in one.uses}
        for place, cells in self.own.items():
            for cell in cells:
                if place == n and (
                    PICTURE.search(cell.source)
                    or (cell.kind == "code" and not is_whole(cell.source))
                ):
                    yield "a picture or a piece of code is below it"
                for one in statements(cell.source) if cell.kind == "code" else ():
                    if one.defines and one.defines not in every and not one.is_stub:
                        alike = difflib.get_close_matches(one.defines, asked, cutoff=ALIKE)
                        if alike or place in (n - 1, n):
                            yield f"a function called {one.defines} is in another cell"
                    elif not asked and not one.is_import and (names := one.binds & tested):
                        yield f"another cell sets {min(names)}"

    def _stray_exploring(self, n: int) -> Iterator[str]:
        """Work near it, or a plot anywhere. A notebook with a model is full of other cells."""
        for place, cells in self.own.items():
            for cell in cells:
                code = statements(cell.source) if cell.kind == "code" else ()
                if "image/png" in str(cell.original.get("outputs")) or PICTURE.search(cell.source):
                    yield "one of the student's own cells has a picture"
                elif abs(place - n) <= NEARBY and not (code and all(s.is_definition for s in code)):
                    yield "one of the student's own cells is near it"

    def _stray_writing(self, n: int) -> Iterator[str]:
        """What a marker should read before a blank earns 0, the nearest first."""
        for place in sorted(self.own, key=lambda place: abs(place - n)):
            for cell in self.own[place]:
                if place <= 0 < n - NEARBY and cell.kind != "code":  # A name or a badge, often.
                    yield from filter(SENTENCE.search, [re.sub(r"<[^<>]*>", "", cell.source)])
                elif cell.kind != "code" or self.parts[n].kind == "code" or place in (n - 1, n):
                    yield cell.source
                elif abs(place - n) <= NEARBY or not any(
                    one.defines for one in statements(cell.source)
                ):
                    yield from _sentences_in(cell.source)
            if place == TOP or is_fixed((section := self.sections[place]).released):
                continue
            part, given = self.parts[place], section.released["source"]
            if part.kind != "code":
                yield from filter(None, [section.added])
            elif abs(place - n) <= NEARBY or section.added:
                yield from (text for text in _sentences_in(part.source) if text not in given)


def _sentences_in(code: str) -> Iterator[str]:
    """In its comments and strings, and in lines that are not Python."""
    broken = (one.text for one in statements(code) if one.is_broken and not one.defines)
    return (text for text in (*NOT_CODE.findall(code), *broken) if SENTENCE.search(text))


def doubt_blanks_beside(rebuilt: Rebuilt, files: Mapping[str, Path]) -> None:
    """`files` are the student's own, beside the notebook, that no text of theirs shows."""
    for part in rebuilt.parts:
        if not (part.released and part.is_blank_answer):
            continue
        asked = asked_functions(part.released)
        for name, path in files.items():
            code = path.read_text("utf-8", "replace")[:MAX_TEXT] if name.endswith(".py") else ""
            is_document = is_marked(part.released) and not name.lower().endswith(CODE_AND_DATA)
            if is_document or defines_any(code, asked):
                doubt = f"{part.grade_id} is blank, but {name} was handed in too."
                rebuilt.doubts.setdefault(part.grade_id, doubt)
