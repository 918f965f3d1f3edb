"""Who is who over a whole term, where Moodle numbers its students afresh for each assignment.

Nothing is moved. Each submission is tied to others by a lasting id, by its folder, or by a name
that only one person has. So a folder may hold two people's work, and a person have two folders.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import permutations
from pathlib import Path

from nbgrader.coursedir import CourseDirectory

from grader.course.folders import Course
from grader.gradebook.course_ini import load_same_people
from grader.gradebook.database import Gradebook
from grader.gradebook.people import (
    Person,
    email_addresses,
    folded,
    name_words,
    people_in,
    plain_id,
    spellings,
)
from grader.lms.absences import Absence, read_absences
from grader.lms.known import sent_through, system_of
from grader.marking.receipts import Author, Receipt
from grader.marking.submissions import handed_in


@dataclass(frozen=True, eq=False)
class Sighting:
    """One person in one submission. `numbered` is whether its id holds for this lesson only."""

    lesson: str
    person: Person
    author: Author
    numbered: bool
    is_listed: bool = False
    """Whether a worksheet said whose it is."""
    in_group: bool = False


@dataclass(eq=False)
class Identity:
    """One person. `entries` are theirs in the gradebook, without those of their groups."""

    entries: list[Person] = field(default_factory=list)
    sightings: list[Sighting] = field(default_factory=list)
    has_namesake: bool = False
    roster_ids: set[str] = field(default_factory=set)
    """What a worksheet may call them, by their entries."""
    absences: list[Absence] = field(default_factory=list)
    shares_a_folder: bool = False

    @property
    def authors(self) -> list[Author]:
        return [one.author for one in self.sightings] + [one.author for one in self.absences]

    @property
    def ids(self) -> list[str]:
        return sorted({key for one in self.authors for key in one.ids})

    @property
    def all_ids(self) -> list[str]:
        """With that of an LMS whose ids hold."""
        lasting = (one.lms_id for one in self.entries if one.lms_id and _is_lasting(one))
        return list(dict.fromkeys([*lasting, *self.ids]))

    @property
    def name(self) -> str:
        listed = [one.author.name for one in reversed(self.sightings) if one.is_listed]
        others = [one.name for one in self.entries if one.name]
        others += [one.author.name for one in self.absences]
        return next(iter([*listed, *others]), "" if self.entries else self.authors[0].name)

    @property
    def label(self) -> str:
        folders = [one.id for one in self.entries]
        choices = self.ids + folders if self.shares_a_folder else folders + self.ids
        return next(iter(choices), self.name)

    @property
    def plain_name(self) -> str:
        return plain_name(self.name or self.label)

    @property
    def is_only_a_folder(self) -> bool:
        """Whether no LMS or roster knows them, as when their work came by e-mail."""
        return not self.ids and not any(_is_lasting(e) or is_numbered(e) for e in self.entries)

    @property
    def likely_names(self) -> set[str]:
        """What an instructor might have called their folder, or a word of that."""
        texts = [self.name or self.label, *(key.partition("@")[0] for key in self.all_ids)]
        words = {word for text in texts for word in name_words(text) if len(word) > 1}
        parts = name_words(texts[0])
        with_initial = {one[0] + other for one, other in permutations(parts[:5], 2)}
        return words.union(with_initial, *map(spellings, texts))

    @property
    def rests_on_a_name(self) -> bool:
        """Whether nothing else ties some of their work to the rest."""
        unlisted = any(one.numbered and not one.author.ids for one in self.sightings)
        return unlisted and len(self.sightings) > 1

    def is_surely_not(self, other: Identity) -> bool:
        """Different addresses alone do not settle it, since one person's may change."""
        both = self, other
        is_listed_twice = any(one.has_namesake for who in both for one in who.authors)
        return (
            (is_listed_twice and all(who.ids for who in both))
            or all(any(map(_is_lasting, who.entries)) for who in both)
            or any(other.submissions(one.lesson) for one in self.sightings)
        )

    @property
    def plain_ids(self) -> set[str]:
        """All by which course.ini may name them."""
        people = (*self.entries, *(one.person for one in self.sightings if not one.in_group))
        return set(self.ids).union(*(one.plain_ids for one in people))

    def submissions(self, lesson: str) -> list[str]:
        """The folders that hold their work on it. More than one is a doubt."""
        return [one.person.id for one in self.sightings if one.lesson == lesson]


class Directory:
    """The people of a term, to be looked up."""

    def __init__(self, people: Iterable[Identity]) -> None:
        self._by_id: dict[str, list[Identity]] = defaultdict(list)
        self._by_folder: dict[str, list[Identity]] = defaultdict(list)
        for who in people:
            for key in who.plain_ids:
                self._by_id[key].append(who)
            for folder in {one.id for one in who.entries}:
                self._by_folder[folder].append(who)

    def called(self, text: str) -> list[Identity]:
        return self._by_id.get(plain_id(text), [])

    def owners_of(self, folder: str) -> list[Identity]:
        return self._by_folder.get(folder, [])


def plain_name(name: str) -> str:
    return " ".join(sorted(name_words(name)))


def who_is_who(coursedir: CourseDirectory, gradebook: Gradebook) -> list[Identity]:
    course = Course(Path(coursedir.root))
    known, addresses = people_in(gradebook), email_addresses(gradebook)
    sightings = list(_sightings(coursedir, known))
    entries = {one.person.id: one.person for one in sightings} | known
    roster = {
        one: set(map(plain_id, (one.id, addresses.get(one.id, ""), "" if one.lms else one.lms_id)))
        for one in entries.values()
        if not is_numbered(one)
    }
    shared = _shared_names(sightings, known.values())
    numbered = [one for one in sightings if one.numbered]
    names = {plain_name(one.author.name) for one in numbered} - shared - {""}
    listed = {key for one in numbered for key in one.author.ids}

    links = _Links()
    for person, keys in roster.items():
        links.join(person.id, *(("id", key) for key in keys & listed))
        if (name := plain_name(person.name or person.id)) in names:
            links.join(person.id, ("name", name))
    for one in sightings:
        name = plain_name(one.author.name)
        if not one.numbered:
            links.join(one, one.person.id)
        else:
            links.join(one, *(("id", key) for key in one.author.ids))
            links.join(one, *([("name", name)] if name in names else []))
    folders = {folded(name): name for name in entries}
    for aliases in load_same_people(course):
        links.join(*(folders.get(folded(key)) or ("id", plain_id(key)) for key in aliases))
    own: dict[str, list[Sighting]] = defaultdict(list)
    for one in numbered:
        own[one.person.id] += [] if one.in_group else [one]
    for folder, held in own.items():
        # Namesakes may have been collected into one folder before anything told them apart.
        doubtful = any(plain_name(one.author.name) in shared for one in held)
        if len({links.root(one) for one in held}) == 1 and (
            is_numbered(entries[folder]) or not doubtful
        ):
            links.join(folder, *held)

    identities: dict[Hashable, Identity] = defaultdict(Identity)
    for person in sorted(roster, key=lambda one: one.id):
        identities[links.root(person.id)].entries.append(person)
        identities[links.root(person.id)].roster_ids |= roster[person]
    for one in sightings:
        identity = identities[links.root(one)]
        identity.sightings.append(one)
        identity.has_namesake |= plain_name(one.author.name) in shared
        if not one.in_group and is_numbered(entry := entries[one.person.id]):
            identity.entries += [] if entry in identity.entries else [entry]
    owners = Counter(entry for who in identities.values() for entry in who.entries)
    named = defaultdict(list)
    for who in identities.values():
        who.shares_a_folder = any(owners[entry] > 1 for entry in who.entries)
        named[who.plain_name].append(who)
    by_id = identities | {
        links.root(("id", key)): who
        for who in identities.values()
        for key in (*who.ids, *who.roster_ids)
    }
    everyone = [*identities.values(), *_place_absences(read_absences(course), by_id, named, links)]
    return sorted(everyone, key=lambda one: (folded(one.label), one.ids))


def _place_absences(
    absences: Iterable[Absence],
    by_id: dict[Hashable, Identity],
    named: dict[str, list[Identity]],
    links: _Links,
) -> Iterator[Identity]:
    """Give each to its person. Yields those who are known in no other way."""
    for absence in absences:
        author, same_name = absence.author, named[plain_name(absence.author.name)]
        keys = [links.root(("id", key)) for key in author.ids]
        found = [by_id[key] for key in keys if key in by_id]
        if len(same_name) == 1 and not author.has_namesake and not (keys and same_name[0].ids):
            found += same_name
        if not found and (keys or not same_name):
            yield (new := Identity())
            found.append(new)
            same_name.append(new)
        for who in found[:1]:
            who.absences.append(absence)
            by_id |= dict.fromkeys(keys, who)


def _sightings(coursedir: CourseDirectory, known: Mapping[str, Person]) -> Iterator[Sighting]:
    for lesson, students in handed_in(coursedir).items():
        for student in students:
            folder = coursedir.format_path(coursedir.submitted_directory, student, lesson)
            receipt = Receipt.read(Path(folder))
            person = receipt.applied_to(known.get(student, Person(student)))
            numbered = bool((lms := sent_through(person, receipt)) and lms.per_assignment)
            for author in receipt.authors or [Author(person.name or person.id)]:
                listed = bool(receipt.authors)
                in_group = listed and receipt.from_group
                yield Sighting(lesson, person, author, numbered, listed, in_group)


def _shared_names(sightings: Sequence[Sighting], known: Iterable[Person]) -> set[str]:
    """Those that two people are known to have."""
    counts = Counter((one.lesson, plain_name(one.author.name)) for one in sightings)
    counts += Counter(("", plain_name(one.name)) for one in known if _is_lasting(one))
    shared = {name for (_, name), count in counts.items() if count > 1}
    seen: dict[str, set[str]] = {}
    for one in sightings:
        name, ids = plain_name(one.author.name), set(one.author.ids)
        if one.author.has_namesake or (ids and ids.isdisjoint(seen.setdefault(name, ids))):
            shared.add(name)
    return shared


def is_numbered(person: Person) -> bool:
    """Whether their id in the LMS holds for one assignment only."""
    return bool((lms := system_of(person)) and lms.per_assignment)


def _is_lasting(person: Person) -> bool:
    """Whether they are from an imported roster, or from an LMS whose ids hold."""
    lms = system_of(person)
    return lms.has_ids and not lms.per_assignment if lms else bool(person.name)


class _Links:
    """Sets of things that belong together."""

    def __init__(self) -> None:
        self._parents: dict[Hashable, Hashable] = {}

    def root(self, thing: Hashable) -> Hashable:
        while thing in self._parents:
            thing = self._parents[thing]
        return thing

    def join(self, *things: Hashable) -> None:
        *others, last = map(self.root, things)
        self._parents |= {other: last for other in others if other != last}
