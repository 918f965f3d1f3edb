"""The grader's side of the sandbox: start workers, send them steps and read their replies."""

import contextlib
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Self

from grader.course.errors import CourseError
from grader.course.files import copy_files
from grader.running.sandbox import access
from grader.running.sandbox.watchdog import Watchdog, kill_group

MAX_REPLY = 8_000_000
START_SECONDS = 120

REFUSAL = """\
Student code cannot be confined on this system: {reason}.
Nothing was graded. You can:
  - grade on Linux 5.13 or newer, with Landlock enabled and libseccomp installed;
  - use such a Linux in a virtual machine or a container;
  - run `mlcourse grade --unconfined`, or set `c.Grading.unconfined = True` in nbgrader_config.py.
    Student code can then do whatever you can, such as read the solutions or change your files."""

NO_ACCESS = """\
a worker cannot use a file that it needs ({cause}).
Confinement can allow nothing on some file systems, such as WSL's /mnt/c. Keep Python's environment
and the temporary folder on Linux's own, as in your home folder"""


class MachineError(Exception):
    """Something went wrong that is not the student's doing."""


class WorkerStoppedError(Exception):
    """A worker ended during a step. The message completes "The code ..." in plain words."""

    def __init__(self, cause: str, by_limit: bool) -> None:
        super().__init__(cause)
        self.by_limit = by_limit


@dataclass(frozen=True)
class Step:
    """A request to `shell.Shell`: the name of a method, its arguments, and the time allowed."""

    request: dict[str, Any]
    seconds: float
    kind: str = ""
    """Once a step has passed a limit, the others of its kind are not tried."""


class Worker:
    def __init__(
        self, pipes: tuple[IO[bytes], IO[bytes]], watchdog: Watchdog, reap: Callable[[], int]
    ) -> None:
        self._requests, self._replies = pipes
        self._watchdog, self._reap = watchdog, reap
        self._status: int | None = None

    def greet(self, first_line: object = None) -> None:
        try:
            if first_line:
                self._send(first_line)
            greeting = self._receive(START_SECONDS)
        except WorkerStoppedError as error:
            raise MachineError(f"a worker {error} before it ran anything") from error
        if cause := greeting.get("failed"):
            self.close()
            raise MachineError(f"a worker could not start: {cause}")

    def ask(self, steps: Sequence[Step]) -> Iterator[dict[str, Any]]:
        self._send([step.request for step in steps])
        for step in steps:
            yield self._receive(step.seconds)

    def _send(self, message: object) -> None:
        self._watchdog.allow(START_SECONDS)
        with contextlib.suppress(OSError):  # The next read finds out what happened.
            self._requests.write(json.dumps(message).encode() + b"\n")
            self._requests.flush()

    def _receive(self, seconds: float) -> dict[str, Any]:
        self._watchdog.allow(seconds)
        line = self._replies.readline(MAX_REPLY)
        self._watchdog.allow(None)
        if _too_large(line):
            self.close()
            raise WorkerStoppedError("gave a result that is far too large", by_limit=True)
        with contextlib.suppress(ValueError, RecursionError):
            if isinstance(reply := json.loads(line), dict):
                return reply
        status = self.close()
        if self._watchdog.cause:
            raise WorkerStoppedError(self._watchdog.cause, by_limit=True)
        crash = status < 0 and -status != signal.SIGKILL
        cause = "crashed Python" if crash else "shut Python down"
        raise WorkerStoppedError(cause, by_limit=False)

    def close(self) -> int:
        """Kill the worker and whatever it started. Returns its exit status."""
        if self._status is None:
            self._status = 0
            self._watchdog.finish()
            kill_group(self._watchdog.pid)
            for pipe in (self._requests, self._replies):
                with contextlib.suppress(OSError):
                    pipe.close()
            self._status = self._reap()
        return self._status


def _too_large(line: bytes) -> bool:
    """numpy pads each string of an array to the longest, so a short reply can fill the memory."""
    if len(line) < 20_000 or not line.startswith(b'{"outcome"'):
        return len(line) >= MAX_REPLY
    longest = max(map(len, re.findall(rb'"(?:[^"\\]|\\.)*+"', line)))
    return len(line) >= MAX_REPLY or longest * line.count(b",") > 100_000_000


class Sandbox:
    """Hands out workers. The template starts at once, and warms up while the grader does."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._setup: dict[str, dict[str, Any]] = {}
        self._settings: dict[str, Any] = {}
        self._preloaded: list[str] = []
        self._template: subprocess.Popen[bytes] | None = None
        self._forks = sys.platform == "linux"
        self._live: set[int] = set()
        self._closed = False
        self._start()

    def _start(self) -> None:
        self._root = Path(tempfile.mkdtemp(prefix="mlcourse-"))
        if self._forks:
            self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            with theirs:
                self._template = self._python(
                    "serve_forks",
                    self._root,
                    theirs.fileno(),
                    pass_fds=[theirs.fileno()],
                    stdin=subprocess.DEVNULL,
                )

    def _python(
        self, entry: str, folder: Path, *arguments: object, **options: Any
    ) -> subprocess.Popen[bytes]:
        imports = f"from grader.running.sandbox.template import {entry}"
        program = f"import gc; gc.disable(); {imports}; gc.freeze(); gc.enable(); {entry}()"
        return subprocess.Popen(
            [sys.executable, "-P", "-c", program, *map(str, arguments)],
            cwd=folder,
            env=access.environment(self._root),
            start_new_session=True,
            **options,
        )

    def configure(self, settings: dict[str, Any], course: Path, secrets: Sequence[Path]) -> None:
        """Set the limits and the confinement. Raises `CourseError` if there can be none."""
        self._settings = settings
        self._forks = sys.platform == "linux" and settings["fork"]
        if not self._forks:
            if not settings["unconfined"]:
                raise CourseError(REFUSAL.format(reason="that takes Linux, and fork"))
            return
        rules = None
        if not settings["unconfined"]:
            readable, listable = access.readable_paths(course, secrets, settings["readable"])
            rules = {
                "readable": list(map(str, readable)),
                "listable": list(map(str, listable)),
                "writable": settings["writable"],
            }
        if reason := self._remember({"settings": settings, "access": rules}).get("unavailable"):
            raise CourseError(REFUSAL.format(reason=reason))

    def try_a_worker(self) -> None:
        """Raises `MachineError` once, with the cause, if no student's code could run here."""
        with contextlib.closing(self.worker({})) as worker:
            try:
                [reply] = worker.ask([Step({"do": "try_files"}, START_SECONDS)])
            except WorkerStoppedError as error:
                raise MachineError(f"a worker {error} before it ran anything") from error
        if cause := reply.get("failed"):
            raise MachineError(NO_ACCESS.format(cause=cause))

    def preload(self, modules: Sequence[str]) -> None:
        """Import ahead what every worker is going to import, so that no cell's time goes on it."""
        self._preloaded = list(modules)
        if self._forks:
            self._remember({"preload": list(modules)})

    def _remember(self, message: dict[str, Any]) -> dict[str, Any]:
        with self._lock:
            self._revive()
            self._setup[next(iter(message))] = message
            return self._tell(message)

    def _tell(self, message: dict[str, Any], pipes: Sequence[int] = ()) -> dict[str, Any]:
        with self._lock:
            try:
                socket.send_fds(self._control, [json.dumps(message).encode()], pipes)
                return json.loads(self._control.recv(4096))
            except (OSError, ValueError) as error:
                self._stop_template()
                raise MachineError("the process that starts the workers ended") from error

    def _revive(self) -> None:
        if self._closed:
            raise MachineError("grading was stopped")
        if self._forks and (self._template is None or self._template.poll() is not None):
            self._stop_template()
            self._start()
            for message in self._setup.values():
                if "unavailable" in self._tell(message):
                    self._stop_template()
                    raise MachineError("the workers can no longer be confined")

    def worker(self, files: Mapping[str, Path]) -> Worker:
        """A new worker, in a scratch folder of its own with a copy of `files`."""
        with self._lock:
            self._revive()
            scratch = tempfile.TemporaryDirectory(dir=self._root, ignore_cleanup_errors=True)
        folder = Path(scratch.name)
        copy_files(files, folder)
        pid, pipes, wait = self._fork(folder) if self._forks else self._spawn(folder)
        self._live.add(pid)

        def reap() -> int:
            self._live.discard(pid)
            try:
                return wait()
            finally:
                with contextlib.suppress(RecursionError, OSError):
                    scratch.cleanup()

        worker = Worker(pipes, Watchdog(pid, folder, self._settings), reap)
        worker.greet(None if self._forks else self._settings | {"preload": self._preloaded})
        return worker

    def _fork(self, folder: Path) -> tuple[int, tuple[IO[bytes], IO[bytes]], Callable[[], int]]:
        (their_input, requests), (replies, their_output) = os.pipe(), os.pipe()
        pipes = os.fdopen(requests, "wb"), os.fdopen(replies, "rb")
        try:
            with self._lock:
                parent = self._template
                pid = self._tell({"fork": str(folder)}, [their_input, their_output])["pid"]
        finally:
            os.close(their_input)
            os.close(their_output)

        def wait() -> int:
            with self._lock:
                if self._template is not parent:
                    raise MachineError("the process that starts the workers ended")
                return self._tell({"reap": pid})["status"]

        return pid, pipes, wait

    def _spawn(self, folder: Path) -> tuple[int, tuple[IO[bytes], IO[bytes]], Callable[[], int]]:
        process = self._python(
            "fresh_worker", folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        assert process.stdin and process.stdout
        return process.pid, (process.stdin, process.stdout), process.wait

    def _stop_template(self) -> None:
        if self._template:
            self._control.close()
            self._template.kill()
            self._template.wait()
            self._template = None
        for pid in list(self._live):
            kill_group(pid)
        with contextlib.suppress(RecursionError):
            shutil.rmtree(self._root, ignore_errors=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._stop_template()
