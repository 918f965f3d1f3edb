"""How the lessons' marks make one total for the term."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction


@dataclass(frozen=True)
class WeightedShare:
    """`share` is the part of a lesson's points that was earned."""

    share: Fraction
    weight: Fraction


@dataclass
class Weighting:
    """Without `weights`, a lesson weighs as much as it has points. `excused` is by lesson."""

    weights: dict[str, float] = field(default_factory=dict)
    others: float | None = None
    drop_lowest: int = 0
    never_drop: set[str] = field(default_factory=set)
    excused: dict[str, list[str]] = field(default_factory=dict)

    def weight_of(self, lesson: str) -> float | None:
        return self.weights.get(lesson, self.others)

    def total(self, marks: Mapping[str, WeightedShare]) -> tuple[Fraction, list[str]]:
        """The best weighted mean that dropping allows, and the lessons dropped for it.

        Where weights differ, that may not be the lowest share. So drop those that pull the mean
        down the most, and repeat with the new mean until it stays (Dinkelbach's method).
        """

        def mean(dropped: list[str]) -> Fraction:
            kept = [mark for lesson, mark in marks.items() if lesson not in dropped]
            return sum(one.share * one.weight for one in kept) / Fraction(
                sum(one.weight for one in kept)
            )

        best = mean([])
        while True:
            pull = {lesson: one.weight * (one.share - best) for lesson, one in marks.items()}
            below = [one for one in marks if pull[one] < 0 and one not in self.never_drop]
            dropped = sorted(below, key=pull.__getitem__)[: self.drop_lowest]
            if (better := mean(dropped)) == best:
                return best, [lesson for lesson in marks if lesson in dropped]
            best = better
