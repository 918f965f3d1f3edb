"""Find the students who share what is rare in their class."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np
lazy from scipy.sparse import csr_array, triu
lazy from scipy.sparse.csgraph import connected_components

LARGEST_RING = 12


@dataclass(frozen=True)
class Closeness:
    """Two sets are close if they share `least` members, and this `share` of the smaller set."""

    least: int
    share: float = 0.0

    def holds(self, one: frozenset[int], other: frozenset[int]) -> bool:
        return len(one & other) >= max(self.least, self.share * min(len(one), len(other)))


@dataclass(frozen=True)
class Group:
    """Each is close to another of them, with whom they share at least `rare` rare members."""

    students: tuple[str, ...]
    rare: int


def most_to_share(class_size: int) -> int:
    """What more students than this have is common property, such as a stock phrase."""
    return min(LARGEST_RING, max(class_size // 2, 2))


def groups_in(sets: Mapping[str, Collection[int]], close: Closeness, most: int) -> list[Group]:
    """`sets` are by student, and `close.least` of what two share must be rare. Strongest first.

    A rare member is one that at most `most` have. So it links few pairs, and the work is linear.
    """
    students = sorted(name for name, one in sets.items() if len(one) >= close.least)
    if not students:
        return []
    rows = [np.fromiter(sets[name], np.int64) for name in students]
    _, column, holders = np.unique(np.concatenate(rows), return_inverse=True, return_counts=True)
    row = np.repeat(np.arange(len(rows)), [len(one) for one in rows])
    is_rare = ((holders > 1) & (holders <= most))[column]
    if np.bincount(row[is_rare], minlength=1).max() < close.least:
        return []
    ones = np.ones(is_rare.sum(), np.int32)
    has = csr_array((ones, (row[is_rare], column[is_rare])), (len(rows), len(holders)))
    pairs = triu(has @ has.T, k=1)
    pairs.data[pairs.data < close.least] = 0
    for at in np.flatnonzero(pairs.data):
        one, other = (frozenset(rows[side[at]].tolist()) for side in pairs.coords)
        pairs.data[at] *= close.holds(one, other)
    pairs.eliminate_zeros()

    _, labels = connected_components(pairs, directed=False)
    closest = (pairs + pairs.T).max(axis=1).toarray()
    members = defaultdict[int, list[int]](list)
    for n in np.flatnonzero(closest):
        members[labels[n]].append(int(n))
    groups = [
        Group(tuple(students[n] for n in one), int(closest[one].min())) for one in members.values()
    ]
    return sorted(groups, key=lambda group: -group.rare)
