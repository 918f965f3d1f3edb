"""Read the deadlines and the weights from `course.ini`, as people type it."""

import configparser
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from zoneinfo import ZoneInfo, available_timezones

import webencodings

from grader.course.errors import CourseError, suggestion
from grader.course.folders import Course, match_lesson
from grader.gradebook.dates import read_date
from grader.gradebook.deadlines import Deadlines, Policy, to_utc
from grader.gradebook.people import folded, plain_id
from grader.gradebook.weighting import Weighting

COURSE_INI = "course.ini"
SECTIONS = ("course", "late", "due", "totals", "weights", "excused", "same person")
EXTENSIONS = r"extensions?[ .:]+(.+)"
LATE_KEYS = ("percent per day", "grace minutes", "last day")
TOTALS_KEYS = ("drop lowest", "never drop")
OTHERS = "others"
QUOTES = "\"'“”‘’ "

Sections = dict[str, dict[str, str]]


def load_deadlines(course: Course, lesson: str) -> Deadlines:
    with _reading(course) as sections:
        lessons = {lesson, *course.lessons(course.solutions), *course.lessons(course.notebooks)}
        return _deadlines(sections, lesson, lessons)


def load_weighting(course: Course, lessons: Sequence[str]) -> Weighting:
    with _reading(course) as sections:
        totals = _known(sections.get("totals", {}), TOTALS_KEYS)
        if not re.fullmatch(r"\d+(\.0+)?", drop := totals.get("drop lowest", "0")):
            raise ValueError(f"drop lowest = {drop}: that is not a number of lessons, such as 1")
        never = {match_lesson(name, lessons) for name in _listed(totals.get("never drop", ""))}
        weights = {key: _number(key, text) for key, text in sections.get("weights", {}).items()}
        if misplaced := weights.keys() & TOTALS_KEYS:
            raise ValueError(f"`{min(misplaced)}` belongs under [totals], not [weights]")
        others = weights.pop(OTHERS, None)
        excused = {key: _listed(text) for key, text in sections.get("excused", {}).items()}
        return Weighting(
            _by_lesson(weights, lessons),
            others,
            int(float(drop)),
            never,
            _by_lesson(excused, lessons),
        )


def load_same_people(course: Course) -> list[list[str]]:
    """Each list has the folders or ids of one person."""
    with _reading(course) as sections:
        return [[key, *_listed(text)] for key, text in sections.get("same person", {}).items()]


@contextmanager
def _reading(course: Course) -> Iterator[Sections]:
    """Whatever goes wrong meanwhile is put down to the file."""
    path = course.root / COURSE_INI
    content = path.read_bytes() if path.exists() else b""
    try:
        yield _sections(webencodings.decode(content, "utf-8", errors="strict")[0])
    except UnicodeDecodeError:
        raise CourseError(f"{COURSE_INI} is not Unicode text. Save it as UTF-8.") from None
    except (ValueError, CourseError, configparser.Error) as error:
        raise CourseError(f"{COURSE_INI}: {error}") from None


def _sections(text: str) -> Sections:
    ini = configparser.ConfigParser(interpolation=None, inline_comment_prefixes=("#", ";"))
    ini.optionxform = folded  # type: ignore[method-assign, assignment]
    # An indented line would otherwise continue the value above it.
    lines = [line.strip() for line in text.splitlines()]
    ini.read_string("\n".join(lines), COURSE_INI)
    _refuse_names_in_comments(lines)
    sections: Sections = {}
    for name in ini.sections():
        entries = {key: value.strip(QUOTES) for key, value in ini[name].items()}
        sections.setdefault(folded(name), {}).update(entries)
    for name in sections:
        if name not in SECTIONS and not re.fullmatch(EXTENSIONS, name):
            known = ", ".join(f"[{one}]" for one in (*SECTIONS, "extensions LESSON"))
            raise ValueError(f"[{name}] is not one of {known}")
    return sections


def _refuse_names_in_comments(lines: Sequence[str]) -> None:
    """In a list, a ; also parts names, and Brightspace writes # before an id."""
    section = ""
    for line in lines:
        entry, *comments = re.split(r"(?:^|\s)(?=[#;])", line, maxsplit=1)
        if header := configparser.ConfigParser.SECTCRE.match(entry):
            section = folded(header["header"])
        elif entry and comments and re.match(r";.|#\d", comments[0]):
            is_list = section == "totals" and re.match(r"never[\W_]*drop", folded(entry))
            if is_list or section in ("excused", "same person"):
                raise ValueError(
                    f"in `{line}`, `{comments[0]}` could be a comment or a name. Put commas "
                    "between names, with no # before an id. Begin a comment with # and a space"
                )


def _deadlines(sections: Sections, lesson: str, lessons: set[str]) -> Deadlines:
    deadlines = Deadlines()
    for value in _known(sections.get("course", {}), ["time zone"]).values():
        zones = {name.lower(): name for name in available_timezones()}
        if (key := value.lower().replace(" ", "_")) not in zones:
            advice = suggestion(value, zones.values())
            raise ValueError(f"{value!r} is not a time zone such as Europe/London{advice}")
        deadlines.zone = ZoneInfo(zones[key])
    if late := _known(sections.get("late", {}), LATE_KEYS):
        deadlines.policy = Policy(
            **{key.replace(" ", "_"): _number(key, late[key]) for key in late}
        )

    def is_this_lesson(name: str) -> bool:
        # An ordinary nbgrader course has no list of lessons to hold a name against.
        try:
            return match_lesson(name, sorted(lessons)) == lesson
        except CourseError:
            if len(lessons) > 1:
                raise
            return False

    for name, value in sections.get("due", {}).items():
        date = _date(name, value, deadlines.zone)
        deadlines.due = date if is_this_lesson(name) else deadlines.due
    typed: dict[str, datetime] = {}
    for name, entries in sections.items():
        if found := re.fullmatch(EXTENSIONS, name):
            dates = {key: _date(key, value, deadlines.zone) for key, value in entries.items()}
            typed |= dates if is_this_lesson(found[1]) else {}
    for key, date in typed.items():
        deadlines.extensions[plain_id(key)] = max([date, *deadlines.extensions_for([key])])
    return deadlines


def _known(entries: dict[str, str], keys: Collection[str]) -> dict[str, str]:
    spelled = {re.sub(r"\W|_", "", key): key for key in keys}
    for key in entries:
        if re.sub(r"\W|_", "", key) not in spelled:
            raise ValueError(f"{key!r} is not a setting. The settings here are: {', '.join(keys)}")
    return {spelled[re.sub(r"\W|_", "", key)]: value for key, value in entries.items()}


def _number(key: str, text: str) -> float:
    if not (found := re.fullmatch(r"(\d+(?:[.,]\d{1,2})?) ?%?", text)):
        raise ValueError(f"{key} = {text}: that is not a number from 0 up, such as 10 or 7.5")
    return float(found[1].replace(",", "."))


def _date(key: str, text: str, zone: ZoneInfo | None) -> datetime:
    """A date in any common spelling. Without a time of day, it lasts until that day ends."""
    if zone is None:
        raise ValueError("dates need a time zone, as in `time zone = Europe/London` under [course]")
    try:
        date, has_time = read_date(text)
    except ValueError as error:
        raise ValueError(f"{key} = {text}: {error}. Write it as 2027-01-20 23:59") from None
    if not has_time:
        date = date.replace(hour=23, minute=59)
    # "23:59" means all of that minute.
    return to_utc(date.replace(second=59) if date.minute == 59 and not date.second else date, zone)


def _listed(text: str) -> list[str]:
    return [name for part in re.split("[,;]", text) if (name := part.strip(QUOTES))]


def _by_lesson[T](entries: Mapping[str, T], lessons: Sequence[str]) -> dict[str, T]:
    keys: dict[str, str] = {}
    for key in entries:
        if (other := keys.setdefault(lesson := match_lesson(key, lessons), key)) != key:
            raise ValueError(f"{other} and {key} are both {lesson}. Keep one of them")
    return {lesson: entries[key] for lesson, key in keys.items()}
