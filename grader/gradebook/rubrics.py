"""A question's rubric: the things that earn points, and the score that ticking them gives."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Self

from grader.gradebook.basis import Basis


@dataclass(frozen=True)
class Criterion:
    """One item of a rubric. Its number is its key on the marking page, and never changes."""

    number: int
    text: str
    points: float


@dataclass(frozen=True)
class Rubric:
    criteria: tuple[Criterion, ...] = ()
    scheme: str = ""
    """The mark scheme that it began as."""
    out_of: float = 0
    """The question's points when the criteria were last given theirs."""
    is_shown: bool = False
    """Whether students see the criteria that they met."""
    spent: int = field(default=0, compare=False)
    """No new criterion gets a number up to this one: a marker's sheet may still show it."""

    @property
    def numbers(self) -> tuple[int, ...]:
        return tuple(one.number for one in self.criteria)

    @property
    def last_number(self) -> int:
        """The highest that a criterion has ever had."""
        return max([self.spent, *self.numbers])

    def sum_of(self, numbers: Collection[int]) -> float:
        return sum(one.points for one in self.criteria if one.number in numbers)

    def scaled_to(self, points: float) -> Self:
        ratio = points / (self.out_of or points or 1)
        criteria = tuple(replace(one, points=one.points * ratio) for one in self.criteria)
        return replace(self, criteria=criteria, out_of=points)

    def score(self, numbers: Collection[int], adjustment: float, most: float) -> float:
        return round(min(max(self.sum_of(numbers) + adjustment, 0), most), 2)


@dataclass(frozen=True)
class Ticks:
    """The criteria that an answer meets. `adjustment` is what a marker added by typing a score.

    The formgrader changes a score and knows nothing of ticks. So they count only while the score
    is the one that they gave, and the answer the one that they were given for.
    """

    numbers: tuple[int, ...]
    adjustment: float
    score: float
    given_for: Basis

    def count_for(self, score: float | None, now: Basis) -> bool:
        return score == self.score and self.given_for.is_same_text(now)
