"""Work out late penalties from the marks as they stand, and store them. No student code is run."""

import logging
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, select, update
from traitlets.config import Config
lazy from nbgrader.preprocessors import AssignLatePenalties

from grader.gradebook.database import COUNTED, GRADES, NOTEBOOKS, STUDENTS, SUBMISSIONS
from grader.gradebook.deadlines import Deadlines
from grader.gradebook.people import PERSON, Person


class Penalties:
    """By the policy in course.ini, or else by the course's nbgrader plugin."""

    def __init__(self, deadlines: Deadlines, stored_due: datetime | None, config: Config) -> None:
        self._deadlines, self._stored_due, self._config = deadlines, stored_due, config

    @cached_property
    def _plugin(self) -> Any:
        nbgrader = AssignLatePenalties(config=self._config, log=logging.Logger("", logging.ERROR))
        nbgrader.init_plugin()
        return nbgrader.plugin_inst

    def due_for(self, student: Person, extension: timedelta | None) -> datetime | None:
        return self._deadlines.due_for(student, self._stored_due, extension)

    def settle(self, db: Connection, which: ColumnElement[bool]) -> dict[str, float | None]:
        """Returns how many seconds late each student is, or None where that is not known."""
        lateness: dict[str, float | None] = {}
        times = SUBMISSIONS.c.id, SUBMISSIONS.c.timestamp, SUBMISSIONS.c.extension
        rows = db.execute(select(*times, *PERSON).join_from(SUBMISSIONS, STUDENTS).where(which))
        on_time = []
        for submission, timestamp, extension, *person in rows.all():
            student = Person.from_gradebook(*person)
            due = self.due_for(student, extension)
            late = self._deadlines.seconds_late(timestamp, due) if timestamp and due else None
            lateness[student.id] = late
            if not late:
                on_time.append({"submission": submission, "late_submission_penalty": None})
                continue
            theirs = NOTEBOOKS.c.assignment_id == submission
            for notebook in db.scalars(select(NOTEBOOKS.c.id).where(theirs)).all():
                score = sum(db.scalars(select(COUNTED).where(GRADES.c.notebook_id == notebook)))
                penalty = {"late_submission_penalty": self._penalty(student.id, score, late)}
                db.execute(update(NOTEBOOKS).where(NOTEBOOKS.c.id == notebook).values(penalty))
        if on_time:
            theirs = NOTEBOOKS.c.assignment_id == bindparam("submission")
            db.execute(update(NOTEBOOKS).where(theirs), on_time)
        return lateness

    def _penalty(self, student: str, score: float, late: float) -> float | None:
        if policy := self._deadlines.policy:
            return round(score * policy.share_lost(late), 2)
        penalty = self._plugin.late_submission_penalty(student, score, late)
        return None if penalty is None else min(max(penalty, 0), score)
