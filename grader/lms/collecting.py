"""Put one whole attempt of each student under submitted/. What is not used goes to backups/."""

import dataclasses
import shutil
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from grader.course.errors import UnusableError
from grader.course.files import BOOKKEEPING, TIMESTAMP, copy_files, files_in, fingerprint_work
from grader.gradebook.people import Person
from grader.lms.archives import Unpacker
from grader.lms.attempts import Contender, best_of
from grader.lms.extensions import own_extensions
from grader.lms.identities import Directory
from grader.lms.known import handed_in_through, system_of
from grader.lms.system import Attempt, Lms, Sender
from grader.lms.uploads import Upload, examine
from grader.marking.assignment import Assignment
from grader.marking.receipts import Receipt

UNDECIDED = "Not placed, because the times of their attempts cannot be read"


@dataclass(frozen=True)
class Choice:
    """A sender's attempt that counts, and those of the others that differ from it."""

    sender: Sender
    best: Contender
    unused: list[Upload]


class Collector:
    def __init__(self, assignment: Assignment, lms: Lms, unpacker: Unpacker, staging: Path) -> None:
        self.assignment, self.lms, self.unpacker, self.staging = assignment, lms, unpacker, staging
        self.outcomes: dict[str, list[str]] = defaultdict(list)
        self.notes: dict[str, list[str]] = defaultdict(list)
        self.backup: Path | None = None

    def choose(self, student: Person, sender: Sender, directory: Directory) -> Choice | None:
        """Nothing is written."""
        attempts = list(sender.attempts.values())
        if len(attempts) > 1 and not all(attempt.time for attempt in attempts):
            self.notes[UNDECIDED].append(f"{student.id}: {'; '.join(sender.attempts)}")
            return None
        # Which attempt counts may depend on an extension.
        deadlines = self.assignment.deadlines
        before = Receipt.read(self.assignment.folder("submitted", student.id))
        latest = self._addressed(Receipt(), student, sender, before)
        deadlines.granted[student.id] = latest.extensions(deadlines)
        if len(owners := directory.owners_of(student.id)) == 1:
            deadlines.granted[student.id] += own_extensions(owners[0], directory, deadlines)
        attempts.sort(key=lambda attempt: attempt.time or datetime.min)
        contenders = [self._contender(attempt) for attempt in attempts]
        best, why = best_of(contenders, student, self.assignment)
        taken = f"took {best.when}" + (f"; the last is {why}" if why else "")
        notes = {
            "Left zipped": "; ".join(best.upload.left_zipped),
            "Different answers in several notebooks": best.upload.rivals,
            "Several attempts": taken if attempts[1:] else "",
            "The time cannot be read, and is not used": "" if best.receipt.time else best.when,
            "No usable notebook": str(best.upload.problem or ""),
        }
        for heading, note in notes.items():
            self.notes[heading] += [f"{student.id}: {note}"] if note else []
        if best.receipt.marked_late:
            self.notes["Marked late by the LMS, which does not say by how much"].append(student.id)
        others = (one.upload for one in contenders if one is not best)
        return Choice(
            sender, best, [one for one in others if one.problem or one.work != best.upload.work]
        )

    def _contender(self, attempt: Attempt) -> Contender:
        time = attempt.time.isoformat() if attempt.time else None
        by_hand = not self.lms.has_ids
        receipt = Receipt(time, attempt.marked_late, upload=attempt.upload, by_hand=by_hand)
        return Contender(
            examine(self.assignment, self.unpacker, attempt.files), receipt, attempt.when
        )

    def place(self, student: Person, choice: Choice) -> None:
        target, new = self.assignment.folder("submitted", student.id), choice.best
        outcome, old = self._compare(student, target, new) if target.exists() else ("new", None)
        self.outcomes[outcome].append(student.id)
        before, zone = Receipt.read(target), self.assignment.deadlines.zone
        if old and outcome == "left as they were":
            used, unused, receipt = old, [new.upload, *choice.unused], before
        else:
            used, unused = new.upload, choice.unused
            replaced = [*before.replaced, *([old.work] if old else [])]
            receipt = dataclasses.replace(new.receipt, replaced=replaced)
        if outcome == "replaced" and receipt.by_hand:  # It came no earlier than what it replaces.
            receipt = dataclasses.replace(receipt, time=before.time, marked_late=before.marked_late)
        if outcome not in ("new", "replaced"):  # The work stays, and so does how it came.
            by_hand = not handed_in_through(student, before)
            receipt = dataclasses.replace(
                receipt, time=before.time or receipt.time, by_hand=by_hand
            )
        receipt = self._addressed(receipt, student, choice.sender, before)
        others = [*unused, *([old] if old and old is not used else [])]
        dropped = set(before.dropped).union(*(one.beyond(used) for one in others)) - used.answers
        receipt = dataclasses.replace(receipt, dropped=sorted(dropped))
        if outcome != "unchanged" or receipt.dropped != before.dropped:
            for number, other in enumerate(unused, start=1):
                copy_files(other.files, self._backup(f"{student.id}, unused attempt {number}"))
        if outcome not in ("new", "replaced"):
            receipt.write(target, zone)
            return
        staged = self.staging / f"ready {student.id}"
        copy_files(used.files, staged)
        if receipt.by_hand and (target / TIMESTAMP).is_file():  # No receipt may have that time.
            shutil.copyfile(target / TIMESTAMP, staged / TIMESTAMP, follow_symlinks=False)
        receipt.write(staged, zone)
        if outcome == "replaced":
            self.notes["Replaced"].append(student.id)
            shutil.move(target, self._backup(student.id))
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(staged, target)

    def _addressed(
        self, receipt: Receipt, student: Person, sender: Sender, before: Receipt
    ) -> Receipt:
        """With all that is known of the sender by now, whichever attempt is in use."""
        extension = sender.extension.isoformat() if sender.extension else None
        uploads = (attempt.upload for attempt in sender.attempts.values())
        has_worksheet = self.lms.has_worksheet and any(one.time for one in sender.attempts.values())
        return dataclasses.replace(
            receipt,
            sender=self._ids(student, sender, before),
            last_upload=max(before.last_upload, *uploads),
            authors=sender.authors or before.authors,
            from_group=sender.is_group or before.from_group,
            extension=extension if has_worksheet else before.extension,
        )

    def _ids(self, student: Person, sender: Sender, before: Receipt) -> dict[str, str]:
        """A folder's name does not take the place of an id that an LMS gave."""
        origin = system_of(student)
        if not self.lms.has_ids and before.sender:
            return before.sender
        if not self.lms.has_ids and origin and origin.has_ids and student.lms_id:
            return {"lms": student.lms, "lms_id": student.lms_id}
        return {"lms": self.lms.key, "lms_id": sender.id, "login": sender.login}

    def _compare(self, student: Person, target: Path, new: Contender) -> tuple[str, Upload | None]:
        """What becomes of the submission that is there, and what it holds if it differs."""
        try:
            files = files_in(target, BOOKKEEPING)
        except UnusableError:
            return "replaced", None
        then, now = Receipt.read(target), new.receipt
        # A download says less without its worksheet, and is the same download.
        same_way = self.lms.has_worksheet and handed_in_through(student, then) is self.lms
        same_time = then.time == now.time or (same_way and not (then.time and now.time))
        if same_time and fingerprint_work(files) == fingerprint_work(new.upload.files):
            return "unchanged", None
        old = Contender(examine(self.assignment, self.unpacker, files), then)
        if then.time and now.time and not (then.by_hand and then.time == now.time):
            older = now.time < then.time
        elif then.upload and now.upload:
            older = now.upload < then.upload
        else:
            older = bool(new.upload.answers) and new.upload.work in then.replaced
        best, why = best_of([new, old] if older else [old, new], student, self.assignment)
        if best is new:
            return "replaced", old.upload
        note = f"{student.id}: this one is {why or 'older'}"
        self.notes["Kept the submission collected before"].append(note)
        return "left as they were", old.upload

    def _backup(self, name: str) -> Path:
        self.backup = self.backup or self.assignment.course.new_backup(self.assignment.name)
        return self.backup / name
