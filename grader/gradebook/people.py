"""The students, as the gradebook and the LMS know them."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from sqlalchemy import insert, select, update

from grader.gradebook.database import STUDENTS, Gradebook


@dataclass(frozen=True)
class Person:
    """`id` names their folder. The gradebook keeps the LMS's id as `<lms>:<id>`."""

    id: str
    name: str = ""
    lms: str = ""
    lms_id: str = ""
    login: str = ""
    """A further id, if the download gave one."""

    @classmethod
    def from_gradebook(
        cls, id: str, first: str | None, last: str | None, stored: str | None
    ) -> Self:
        lms, lms_id = stored.split(":", 1) if stored and ":" in stored else ("", stored or "")
        return cls(id, " ".join(filter(None, [first, last])), lms, lms_id)

    @property
    def label(self) -> str:
        return f"{self.name} ({self.id})" if self.name and self.name != self.id else self.id

    @property
    def plain_ids(self) -> set[str]:
        """Their folder's name and their id in the LMS, to compare by."""
        return {plain_id(self.id), plain_id(self.lms_id or self.id)}


def folded(text: str) -> str:
    """Text to compare by: one Unicode form, one letter case, single spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def plain_id(text: str) -> str:
    """Brightspace writes # before an id, and a spreadsheet may treat one as a number."""
    text = folded(text).removeprefix("#")
    return found[1] if (found := re.fullmatch(r"0*(\d+)(?:[.,]0+)?", text)) else text


def name_key(name: str) -> str:
    """The same for "Lovelace, Ada" and "Ada Lovelace"."""
    return " ".join(sorted(re.split(r"[\s,]+", folded(name).strip(", "))))


def name_words(name: str) -> list[str]:
    """Without accents, hyphens or apostrophes, which an LMS may drop from a file's name."""
    plain = (c for c in unicodedata.normalize("NFKD", folded(name)) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", re.sub("['’]", "", "".join(plain)))


def spellings(name: str) -> set[str]:
    """The name as one word, from each of its parts on: Canvas writes Alex Kim as "kimalex"."""
    words = name_words(name)
    return {"".join(words[n:] + words[:n]) for n in range(len(words))}


def names_agree(one: str, other: str) -> bool:
    """Whether two names that come with the same id can be one person's."""
    first, second = set(name_words(one)), set(name_words(other))
    return first <= second or second <= first or not spellings(one).isdisjoint(spellings(other))


PERSON = STUDENTS.c.id, STUDENTS.c.first_name, STUDENTS.c.last_name, STUDENTS.c.lms_user_id
"""The columns that `Person.from_gradebook` takes."""


def people_in(gradebook: Gradebook) -> dict[str, Person]:
    with gradebook.engine.connect() as db:
        return {row.id: Person.from_gradebook(*row) for row in db.execute(select(*PERSON))}


def email_addresses(gradebook: Gradebook) -> dict[str, str]:
    """Those that came with an imported roster, by student."""
    with gradebook.engine.connect() as db:
        rows = db.execute(select(STUDENTS.c.id, STUDENTS.c.email))
        return {student: address for student, address in rows if address}


def enrol(gradebook: Gradebook, people: Iterable[Person]) -> None:
    """Someone who is there already only gains the LMS's id, if they have none."""
    known = people_in(gradebook)
    with gradebook.engine.begin() as db:
        for person in people:
            key = f"{person.lms}:{person.lms_id}"
            if person.id not in known:
                # The formgrader puts a name into its pages as it is.
                name = re.sub(r'[<>&"\\]', " ", person.name).strip() or None
                db.execute(
                    insert(STUDENTS), {"id": person.id, "first_name": name, "lms_user_id": key}
                )
            elif person.lms and not known[person.id].lms_id:
                db.execute(
                    update(STUDENTS).where(STUDENTS.c.id == person.id).values(lms_user_id=key)
                )
