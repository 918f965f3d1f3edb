"""What a mark was given for, and the one rule for what a regrade does to it.

A mark changes only when the work, the task or a person changes it.
"""

import dataclasses
import hashlib
from dataclasses import dataclass

from grader.notebook.pictures import PICTURE


@dataclass(frozen=True)
class Basis:
    """One grading of one answer. A fingerprint that is None was not recorded, and fits any."""

    answer: str
    points: float
    score: float | None
    """The automatic one."""
    around: str | None = None
    """What else a marker reads with the answer: its pictures, other answers, and own cells."""
    trial: str | None = None
    """All that an exercise's score follows from: the submission, the cases and the settings."""

    def is_same_work(self, now: Basis) -> bool:
        """Whatever it is worth now. Its share tells of a change in a helper that it calls."""
        return self.is_same_text(now) and self.is_same_share(now)

    def is_same_text(self, now: Basis) -> bool:
        return self.answer == now.answer and self.around in (None, now.around)

    def is_same_share(self, now: Basis) -> bool:
        if self.score is None or now.score is None:
            return self.score == now.score
        rounding = 0.01 * max(self.points, now.points)
        return abs(self.score * now.points - now.score * self.points) <= rounding


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


def fingerprint_answer(text: str) -> str:
    """Without the addresses of its pictures, which grading rewrites, or its line ends."""
    return fingerprint(PICTURE.sub("", text).strip().splitlines())


@dataclass(frozen=True)
class Mark:
    """`hold` is why a person must decide. So they must wherever there is no automatic score."""

    basis: Basis
    hold: str = ""

    @property
    def score(self) -> float | None:
        return self.basis.score


@dataclass(frozen=True)
class Standing:
    """A grade in the gradebook. `flagged` is nbgrader's `needs_manual_grade`."""

    last: Mark | None
    manual: float | None = None
    flagged: bool = False
    given_for: Basis | None = None

    def regraded(self, mark: Mark, afresh: bool) -> Standing:
        """With `afresh`, an automatic score may fall although nothing has changed."""
        mark = mark if afresh else self._no_lower(mark)
        if self.manual is None:
            return Standing(mark, flagged=mark.score is None or bool(mark.hold))
        # The formgrader only clears the flag. Its user was looking at what was last graded.
        given = self.given_for if self.flagged else (self.last or mark).basis
        stands = given and given.is_same_work(mark.basis) and given.points == mark.basis.points
        return Standing(mark, self.manual, not stands, given)

    def _no_lower(self, mark: Mark) -> Mark:
        """A newer grader or a slower machine takes nothing from the same work on the same cases."""
        if not self.last or self.last.hold:
            return mark
        then, now = self.last.basis, mark.basis
        if not (now.trial and then.score and then.answer == now.answer) or then.is_same_share(now):
            return mark
        # Format version 1 recorded no trial. Its work was done before today's rules and cases.
        older_rule = then.trial is None and not mark.hold
        kept = round(then.score * now.points / then.points, 2)
        if (then.trial == now.trial or older_rule) and kept > (now.score or 0):
            return Mark(dataclasses.replace(now, score=kept))
        return mark

    @property
    def was_out_of(self) -> float | None:
        """The points when the marker's score was given, if only those have changed since."""
        given = self.given_for if self.flagged and self.manual is not None else None
        same = given and self.last and given.is_same_work(self.last.basis)
        return given.points if given and same else None

    @property
    def hold(self) -> str:
        """The grader's doubt, for as long as no person has decided."""
        if not self.last or (self.manual is not None and not self.flagged):
            return ""
        if (before := self.was_out_of) is not None:
            now = self.last.basis.points
            return (
                f"A mark of {self.manual:g} was given out of {before:g}, and is now out of {now:g}."
            )
        return self.last.hold
