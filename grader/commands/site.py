"""`mlcourse site`: build the released lessons as a static website."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

import nbformat

from grader.authoring.handing_out import handout
from grader.authoring.outgoing import files_for_students
from grader.commands.terminal import counted, progress, say
from grader.course.errors import CourseError
from grader.course.folders import Course
from grader.course.nbgrader_config import load_config
from grader.pages.site.destination import replacing
from grader.pages.site.filming import Reels, film

# These need the extra, whose absence must come out as a sentence.
lazy from grader.pages.site.chapter import chapter
lazy from grader.pages.site.generator import bind
lazy from grader.pages.site.links import connect, write_handout

EXTRA = ("bs4", "furo", "sphinx")


def build_site(course: Course, lessons: Sequence[str], folder: Path) -> None:
    if not all(map(find_spec, EXTRA)):
        raise CourseError(
            "The website needs the extra called site. Run your `pip install` of mlcourse again "
            "with [site], as in `pip install '.[site]'`, or in a clone run `make setup`."
        )
    lessons = [one for one in course.lessons(course.notebooks) if one in lessons]
    files = {
        f"{lesson}/{name}": path
        for lesson in lessons
        for name, path in files_for_students(course, lesson).items()
    }
    students = {one: nbformat.read(course.released_notebook(one), as_version=4) for one in lessons}
    config = load_config(course)

    # The threads only wait: each notebook runs in a process of its own.
    with replacing(folder) as site, ThreadPoolExecutor(os.process_cpu_count()) as pool:

        def film_lesson(lesson: str) -> dict[str, Reels]:
            return film(course, lesson, students[lesson], config, site / lesson)

        pages = {}
        try:
            filmed = zip(lessons, pool.map(film_lesson, lessons), strict=True)
            for lesson, reels in progress(filmed, "Recording", len(lessons)):
                page = chapter(lesson, students[lesson], reels)
                connect(page, lesson, lessons, files, site)
                pages[lesson] = str(page)
                write_handout(lesson, handout(course, lesson), site)
        finally:
            pool.shutdown(cancel_futures=True)
        bind(pages, site)
    size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    say(f"{counted(len(lessons), 'lesson')}, {size / 1e6:.0f} MB. Open {folder / 'index.html'}")
