"""Due dates, extensions and the late policy. Times are naive, in UTC."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from grader.gradebook.people import Person, plain_id

DAY = 86_400


@dataclass(frozen=True)
class Policy:
    percent_per_day: float = 0
    grace_minutes: float = 0
    last_day: float = math.inf

    def share_lost(self, seconds_late: float) -> float:
        """Each day that has begun counts in full."""
        if seconds_late <= 60 * self.grace_minutes:
            return 0
        days = math.ceil(seconds_late / DAY)
        return 1 if days > self.last_day else min(days * self.percent_per_day / 100, 1)


@dataclass
class Deadlines:
    """One lesson's settings. `extensions` is keyed by the `plain_id` of a folder or an id."""

    zone: ZoneInfo | None = None
    due: datetime | None = None
    policy: Policy | None = None
    extensions: dict[str, datetime] = field(default_factory=dict)
    granted: dict[str, list[datetime]] = field(default_factory=dict)
    """By folder, the extensions that an LMS gave, or that name the student in another way."""
    unused: list[str] = field(default_factory=list)
    """The keys of `extensions` that fit nobody, each with any likely meaning."""

    def extensions_for(self, ids: Iterable[str]) -> list[datetime]:
        """Those that course.ini gives to any of one person's ids, however each is spelled."""
        return [self.extensions[key] for key in map(plain_id, ids) if key in self.extensions]

    def due_for(
        self, student: Person, stored: datetime | None, extension: timedelta | None
    ) -> datetime | None:
        """The latest date that a student was given. `stored` and `extension` are nbgrader's."""
        due = self.due or stored
        dates = self.extensions_for(student.plain_ids)
        if due:
            dates += [due + (extension or timedelta()), *self.granted.get(student.id, [])]
        return max(dates, default=None)

    def share_lost(self, handed_in: datetime, due: datetime | None) -> float:
        """By the policy of course.ini."""
        if not (self.policy and due):
            return 0
        return self.policy.share_lost(self.seconds_late(handed_in, due))

    def seconds_late(self, handed_in: datetime, due: datetime) -> float:
        """A day late lasts until the same time of the next day, even if the clocks change."""
        late = handed_in - due
        if self.zone and late > timedelta(hours=3):
            end, start = (one.replace(tzinfo=UTC).astimezone(self.zone) for one in (handed_in, due))
            late = end.replace(tzinfo=None) - start.replace(tzinfo=None)
        return max(late.total_seconds(), 0)


def to_utc(time: datetime, zone: ZoneInfo) -> datetime:
    return (time if time.tzinfo else time.replace(tzinfo=zone)).astimezone(UTC).replace(tzinfo=None)
