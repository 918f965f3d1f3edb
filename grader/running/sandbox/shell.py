"""The inside of a worker: an IPython namespace that runs code and calls functions on request.

A request is a line of JSON with a list of steps, and each step gets a line of JSON in reply.
Nothing here decides a mark, and the grader trusts nothing that comes from here to be well formed.
"""

import ast
import asyncio
import builtins
import inspect
import json
import linecache
import os
import random
import subprocess
import sys
import traceback
from pathlib import Path
from typing import Any, BinaryIO

import matplotlib.pyplot as plt
import numpy as np
import numpy.random  # numpy would put it off, for every worker to import.
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from grader.running.sandbox import assert_guards
from grader.running.sandbox.outputs import Outputs, Publisher, Stream
from grader.running.sandbox.stand_ins import StandIns
from source_helpers.cells.checkpoints import Checkpoints
from source_helpers.checking.calling import Outcome, call, failure
from source_helpers.checking.investigation.apart import inquire_apart
from source_helpers.checking.investigation.copying import copy_program
from source_helpers.checking.investigation.inquiry import Question
from source_helpers.checking.judge import judge
from source_helpers.checking.plain import decode, encode
from source_helpers.checking.records import ARGUMENT_TYPES, RECORD_TYPES, Measures, definitions_in

Reply = dict[str, Any]


class _IPython(InteractiveShell):
    def enable_gui(self, gui: str | None = None) -> None:
        """There is no screen."""

    def ask_exit(self) -> None:
        raise SystemExit

    def system(self, command: str) -> None:
        """A `!` line. IPython's own way needs a terminal device, which a worker may not open."""
        line = self.var_expand(command, depth=1)
        done = subprocess.run(line, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        print(done.stdout.decode(errors="replace"), end="")
        self.user_ns["_exit_code"] = done.returncode


def _no_input(prompt: object = "") -> str:
    raise EOFError("nobody is there to answer input() during grading")


class Shell:
    """Made once in the template, so that a forked worker starts warm."""

    def __init__(self) -> None:
        config = Config({"HistoryManager": {"enabled": False}})
        ipython: Any = _IPython.instance(config=config, display_pub_class=Publisher)
        self.ipython = ipython
        self.ipython.enable_matplotlib("inline")
        # A stray %reset would wipe out every answer above it.
        self.ipython.register_magic_function(lambda line: None, magic_name="reset")
        self.ipython.builtin_trap.activate()
        self.namespace: dict[str, Any] = self.ipython.user_ns
        self.outputs = ipython.display_pub.outputs = Outputs()
        self.checkpoints = Checkpoints(self.namespace)
        self.stand_ins = StandIns(self.namespace)
        self.measures: Measures = {}
        self.measures_code = ""
        self.cells: dict[str, list[str]] = {}
        self.students_files: set[str] = set()
        self.streams = [Stream(n, self.outputs, self._is_students) for n in ("stdout", "stderr")]
        self.scratch = ""
        self.loop: asyncio.AbstractEventLoop | None = None

    def _is_students(self, filename: str) -> bool:
        return filename in self.students_files or filename.startswith(self.scratch)

    def serve(self, requests: BinaryIO, replies: BinaryIO, settings: dict[str, Any]) -> None:
        self.scratch = str(Path.cwd())
        self.outputs.limit = settings["output_characters"]
        folders = dict.fromkeys(("HOME", "TMPDIR", "USERPROFILE"), self.scratch)
        os.environ.update(folders | settings["environment"])
        sys.modules["tempfile"].tempdir = self.scratch  # type: ignore[attr-defined]
        sys.path.insert(0, self.scratch)
        vars(builtins).update(
            {"input": _no_input, assert_guards.GUARD: assert_guards.refuse_wildcards}
        )
        sys.stdout, sys.stderr = self.streams
        random.seed(0)
        np.random.seed(0)  # noqa: NPY002 - so that code with no seed gets the same mark twice
        me, dumps, loads = os.getpid(), json.dumps, json.loads

        def send(reply: Reply) -> None:
            if os.getpid() != me:  # The student's code forked, and its child has fallen through.
                os._exit(0)
            replies.write(dumps(reply).encode() + b"\n")
            replies.flush()

        send({})
        for line in requests:
            for step in loads(line):
                send(getattr(self, step.pop("do"))(**step))

    def try_files(self) -> Reply:
        """Whether it can read what a later import would, and write in its own folder."""
        try:
            for module in (os, np, sys.modules["source_helpers"]):
                Path(str(module.__file__)).open("rb").close()
            Path("trial").touch()
        except OSError as error:
            return {"failed": str(error)}
        return {}

    def run(
        self, code: str, name: str, role: str, ends_cell: bool, figures: bool, line: int = 1
    ) -> Reply:
        """Run a cell, or its statement at `line`. `role` is "student", "given" or "test"."""
        known, new = self.cells.setdefault(name, []), [f"{one}\n" for one in code.split("\n")]
        known += ["\n"] * (line - len(known))
        known[line - 1 : line - 1 + len(new)] = new
        linecache.cache[name] = (len(code), None, known, name)
        if role == "student":
            self.students_files.add(name)
        trouble: Reply = {}
        try:
            self._execute(code, name, line, role == "test", ends_cell)
        except BaseException as error:
            trouble = self._record(error)
        self.stand_ins.wrap_new_answers()
        if ends_cell:
            self._end_cell(role, figures)
        return {"outputs": self.outputs.take(), **trouble}

    def _execute(self, code: str, name: str, line: int, guarded: bool, show_value: bool) -> None:
        compiler = self.ipython.compile
        with compiler.extra_flags(ast.PyCF_ALLOW_TOP_LEVEL_AWAIT):
            try:
                tree = ast.increment_lineno(compiler.ast_parse(code, name), line - 1)
            except SyntaxError as error:
                error.lineno = (error.lineno or 1) + line - 1
                raise
            if guarded:
                tree = ast.fix_missing_locations(assert_guards.GuardValues().visit(tree))
            shows = show_value and tree.body and isinstance(tree.body[-1], ast.Expr)
            last = ast.Expression(tree.body.pop().value) if shows else None
            self._evaluate(compiler(tree, name, "exec"))
            value = self._evaluate(compiler(last, name, "eval")) if last else None
        if value is not None and not code.rstrip().endswith(";"):
            # A partial score is not left to a formatter, which the student could have replaced.
            plain = type(value) in (int, float)
            data = {"text/plain": repr(value)} if plain else self._format(value)
            self.outputs.show(data, "execute_result")

    def _format(self, value: object) -> dict[str, Any]:
        return self.ipython.display_formatter.format(value)[0]

    def _evaluate(self, code: Any) -> Any:
        value = eval(code, self.namespace)
        if code.co_flags & inspect.CO_COROUTINE:
            self.loop = self.loop or asyncio.new_event_loop()
            return self.loop.run_until_complete(value)
        return value

    def _record(self, error: BaseException) -> Reply:
        """Show an error. Returns the files and lines that led to it, and whose fault it may be."""
        frames = traceback.extract_tb(error.__traceback__)
        shown = [frame for frame in frames if frame.filename in self.cells][-5:]
        outcome = failure(error, {})
        detail = outcome.detail
        lines = [f"{frame.filename}, line {frame.lineno}: {frame.line}"[:300] for frame in shown]
        name = type(error).__name__
        self.outputs.add(
            {"output_type": "error", "ename": name, "evalue": detail, "traceback": [*lines, detail]}
        )
        places = [(one.filename.removeprefix(self.scratch + os.sep), one.lineno) for one in frames]
        return {"frames": places, "by_machine": outcome.by_machine}

    def _end_cell(self, role: str, figures: bool) -> None:
        if role == "student":
            assert_guards.restore_libraries()
            sys.stdout, sys.stderr = self.streams
        try:
            if figures:
                self.ipython.events.trigger("post_execute")
            plt.close("all")
        except Exception as error:
            self.outputs.write("stdout", f"A figure could not be drawn: {error}\n")
        self.outputs.new_cell()

    def keep(self, exercise: str) -> Reply:
        self.checkpoints.keep(exercise)
        return {}

    def finish(self, measures: str) -> Reply:
        self.checkpoints.finish()
        self.measures, self.measures_code = definitions_in(measures), measures
        return {}

    def expect_stand_ins(self, exercises: list[str]) -> Reply:
        """Before any cell runs, in a worker that will be asked to `substitute`."""
        self.stand_ins = StandIns(self.namespace, exercises)
        return {}

    def substitute(self, code: str, names: list[str]) -> Reply:
        """From now on, these earlier exercises are the reference's."""
        definitions = definitions_in(code)
        self.stand_ins.references = {name: definitions[name] for name in names}
        return {}

    def call(self, exercise: str, arguments: Any) -> Reply:
        self.checkpoints.enter(exercise)
        try:
            if exercise not in self.namespace:
                raise NameError(f"the notebook never defines {exercise}")
            outcome = call(
                self.namespace[exercise], decode(arguments, ARGUMENT_TYPES), self.measures
            )
        except BaseException as error:
            outcome = failure(error, self.namespace)
        self.outputs.take()
        return {"outcome": encode(outcome)}

    def inquire(self, exercise: Any, outcomes: Any, exercises: list[str], seconds: float) -> Reply:
        """Look for the cause of these outcomes on the visible cases, as `check` does."""
        recorded = decode(exercise, RECORD_TYPES)
        self.checkpoints.enter(recorded.name)
        pairs = zip(recorded.cases, decode(outcomes, [Outcome]), strict=True)
        verdicts = [judge(case, outcome, self.measures) for case, outcome in pairs]
        program = copy_program(self.namespace, recorded.name, exercises)
        question = Question(program, recorded, verdicts, seconds)
        clues = inquire_apart(question, self.measures_code).clues
        return {"clues": [[clue.topic, clue.sentence, clue.excerpt] for clue in clues]}
