"""Look for an answer that is not in its cell."""

import re
from collections.abc import Mapping, Sequence

from grader.notebook.pictures import self_contained
from grader.notebook.rebuilt import Rebuilt, RebuiltCell
from source_helpers.cells.statements import statements
from source_helpers.copies.arranging import Arrangement
from source_helpers.copies.reading import Cell
from source_helpers.copies.roles import (
    asked_functions,
    essence,
    flag,
    is_answer,
    is_attempt,
    is_fixed,
    is_marked,
)

REMINDER = re.compile(r"\W*(to.?do|fixme|tbd|note to self)\b", re.IGNORECASE)


class AnswerFinder:
    """`parts` are the released cells, and `own` the student's, by the released cell above them."""

    def __init__(
        self,
        arranged: Arrangement,
        parts: Sequence[RebuiltCell],
        own: Mapping[int, list[Cell]],
        rebuilt: Rebuilt,
    ) -> None:
        self.arranged, self.sections = arranged, arranged.sections
        self.parts, self.own, self.rebuilt = parts, own, rebuilt
        self.note = rebuilt.repairs.append

    def find_all(self) -> None:
        """Changes the parts, takes cells out of `own`, and notes repairs and doubts."""
        answers = [n for n, section in enumerate(self.sections) if is_answer(section.released)]
        asked = {n: asked_functions(self.sections[n].released) for n in answers}
        every_name = [name for names in asked.values() for name in names]
        for n in answers:
            functions = [name for name in asked[n] if every_name.count(name) == 1]
            for name in functions:
                self._find_function(n, name)
            if not functions:
                self._weigh_other_copies(n)
                self._take_cells_below(n)
        for n in answers:
            self._take_text_above(n)
        for new, old in self.arranged.refiled.items():
            self._note_guess(new, f"a copy of the cell of {self._name(old)}")

    def _name(self, n: int) -> str:
        return flag(self.sections[n].released, "grade_id")

    def _find_function(self, n: int, name: str) -> None:
        part, places = self.parts[n], self.arranged.places
        cells = [cell for own in self.own.values() for cell in own]
        cells += [
            one.main
            for one in self.sections
            if one.main
            and not is_fixed(one.released)
            and (is_answer(one.released) or name in one.added)
        ]
        given = {one.shape for one in statements(self.sections[n].released["source"])}
        attempts = {
            cell: one
            for cell in cells
            if name in cell.source
            for one in statements(cell.code)
            if one.defines == name and not one.is_stub and one.shape not in given
        }
        # A definition in a text cell is an answer only where there is no other.
        in_code = {c: one for c, one in attempts.items() if c.kind == "code" or c in places}
        if not (attempts := in_code or attempts):
            return
        if len({one.shape for one in attempts.values()}) > 1:
            self._note_attempts(part, name)
        if (chosen := self.arranged.last_before_test(n, list(attempts))) is part.copy:
            return
        own = (one for one in statements(part.source) if one.defines == name)
        stubs = [one for one in own if one.is_stub or one.shape in given]
        if stubs and stubs[0].text in part.source:
            part.source = part.source.replace(stubs[0].text, attempts[chosen].text)
        else:
            part.source += f"\n\n\n{attempts[chosen].text}"
        part.copy = part.copy or Cell("code", part.source)
        self.note(f"Took {name} from another cell.")

    def _weigh_other_copies(self, n: int) -> None:
        part, section = self.parts[n], self.sections[n]
        attempts = [cell for cell in section.copies if is_attempt(cell.code, section.released)]
        if len({essence(cell.source, part.kind) for cell in attempts}) < 2:
            return
        if part.kind == "code":
            self._note_attempts(part, part.grade_id)
        else:
            self._fill(part, attempts)
            self.note(f"Joined the copies of {part.grade_id}.")

    def _note_attempts(self, part: RebuiltCell, name: str) -> None:
        self.rebuilt.repeated.append(name)
        self.rebuilt.doubts[part.grade_id] = (
            f"There are different attempts at {name}. The last one above its test was graded."
        )

    def _take_cells_below(self, n: int) -> None:
        part = self.parts[n]
        if part.kind != "code":
            if self._take_text(n, self.own[n]):
                self.note(f"Took {part.grade_id} from the cell next to it.")
        elif part.is_blank_answer and (code := [c for c in self.own[n] if c.kind == "code"]):
            # Any further cells stay as they are, with their own outputs.
            given = re.sub(r"(?m)^raise NotImplementedError.*", "", part.source).strip()
            self._fill(part, code[:1])
            part.source = f"{given}\n{part.source}" if statements(given) else part.source
            self._note_guess(n, "the cell next to it")

    def _take_text_above(self, n: int) -> None:
        follows_question = n and not is_answer(self.sections[n - 1].released)
        if (
            self.parts[n].kind != "code"
            and follows_question
            and self._take_text(n, self.own[n - 1])
        ):
            self._note_guess(n, "the cell next to it")

    def _take_text(self, n: int, cells: Sequence[Cell]) -> bool:
        texts = [cell for cell in cells if cell.kind != "code" and not REMINDER.match(cell.source)]
        if taken := bool(texts) and self.parts[n].is_blank_answer:
            self._fill(self.parts[n], texts)
        return taken

    def _note_guess(self, n: int, place: str) -> None:
        """Where a test judges the answer, its result settles whether the guess was right."""
        self.note(f"Took {self._name(n)} from {place}.")
        if is_marked(self.sections[n].released):
            doubt = f"{self._name(n)} was blank, so its answer was taken from {place}."
            self.rebuilt.doubts[self._name(n)] = doubt

    def _fill(self, part: RebuiltCell, cells: Sequence[Cell]) -> None:
        part.source, part.copy = "\n\n".join(dict.fromkeys(map(self_contained, cells))), cells[0]
        for own in self.own.values():
            own[:] = [cell for cell in own if cell not in cells]
