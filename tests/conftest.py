import contextlib
import functools
import gc
import re

import nbgrader.api
import pytest
from hypothesis import settings

from grader.authoring.releasing import release
from grader.commands.startup import OBJECTS_PER_COLLECTION
from grader.commands.terminal import terminal
from grader.running.sandbox.workers import Sandbox
from tests.support import ROOT, copy_course, solved_copy

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
gc.set_threshold(OBJECTS_PER_COLLECTION)  # As in a command.
terminal().width = 300  # So that no table wraps a phrase that a test looks for.


@pytest.fixture(scope="session", autouse=True)
def start_once():
    """What takes a second to start is shared. A command in a process of its own starts afresh."""
    users = "cli commands.assignments commands.clues marking.progress authoring.trial_run"
    with pytest.MonkeyPatch.context() as patch, contextlib.ExitStack() as stack:
        sandbox = functools.cache(lambda: stack.enter_context(Sandbox()))
        for module in users.split():
            patch.setattr(f"grader.{module}.Sandbox", lambda: contextlib.nullcontext(sandbox()))
        version = functools.cache(nbgrader.api.get_alembic_version)
        patch.setattr(nbgrader.api, "get_alembic_version", version)
        yield


@pytest.fixture(scope="session", autouse=True)
def draw_once():
    """pyplot draws each new figure after its cell, for a window that an inline one never has."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("matplotlib.pyplot.draw_all", lambda: None)
        yield


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    """A function that releases a lesson, once, in a copy of the course, and returns that copy."""
    course = copy_course(tmp_path_factory.mktemp("course"))

    @functools.cache
    def release_once(lesson):
        text = (ROOT / "solutions" / lesson / f"{lesson}.py").read_text(encoding="utf-8")
        for borrowed in re.findall(r'earlier\(\s*"(\w+)"', text):
            release_once(borrowed)
        release(course, lesson)
        return course

    return release_once


@pytest.fixture(scope="session")
def knn(tmp_path_factory):
    """A course with lesson 02 released and nothing handed in. Tests work on clones of it."""
    course = copy_course(tmp_path_factory.mktemp("knn"), ["02_knn"])
    release(course, "02_knn")
    return course


@pytest.fixture(scope="session")
def solved(knn):
    return solved_copy(knn, "02_knn")
