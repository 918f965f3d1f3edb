"""Run tests/windows/ under Wine: `python -m devtools.windows`, with any options for pytest.

What is missing is set up in .windows/, which can be deleted at any time. The package is built from
this checkout and installed afresh for each run, as a learner would install a wheel.
"""

import ast
import contextlib
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HOME = ROOT / ".windows"
PREFIX, PYTHON, WHEELS = HOME / "wine", HOME / "python", HOME / "wheels"
PACKAGES = PYTHON / "Lib" / "site-packages"
CONSTRAINTS = ROOT / "constraints.txt"

WANTED_PYTHON = "python>=3.14,<3.16"
"""3.15 if the channel has it for Windows. On 3.14, see `without_lazy_imports`."""
ONLY_ON_WINDOWS = ("colorama", "pywinpty")
"""pip reads a requirement's conditions for the system that it runs on, and so would miss these."""
TOOLS = {
    "wine": "Wine 8 or newer (on Debian: apt-get install wine)",
    "wineserver": "Wine's server (on Debian: apt-get install wine)",
    "micromamba": "micromamba, to fetch conda-forge's Python for Windows (see its manual)",
    "ld": "GNU ld (on Debian: apt-get install binutils)",
}
OVERRIDES = {
    "ucrtbase": "native,builtin",  # The C runtime beside Python: Wine's lacks what numpy calls.
    "wbemprox": "",  # Wine's WMI crashes when `platform` asks it, which can also do without.
}
RANDOM_BYTES = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
"""Wheels built with Rust need `ProcessPrng`, which Wine 8.0 lacks. This passes the call on to
`RtlGenRandom`, which takes the same arguments."""
PLAIN_COPYING = "import _winapi; del _winapi.CopyFile2\n"
"""Wine 8.0 lacks that too. Without it, `shutil.copy2` reads and writes the file itself."""


def run(*line: str | Path, **variables: str) -> str:
    """Show a step's output only if it fails. Through a pipe, since Wine's Python needs one."""
    done = subprocess.run(
        line,
        env=environment() | variables,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        sys.exit(f"{done.stdout}\nThis failed: {' '.join(map(str, line))}")
    return done.stdout.strip()


def environment() -> dict[str, str]:
    """Without this Python's own settings, which would lead the other one to the checkout."""
    inherited = {name: text for name, text in os.environ.items() if not name.startswith("PYTHON")}
    return inherited | {
        "LC_ALL": "C.UTF-8",  # Wine takes the encoding of file names from it.
        "WINEPREFIX": str(PREFIX),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=d",
    }


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def windows_python(*arguments: str) -> list[str]:
    return ["wine", windows_path(PYTHON / "python.exe"), "-P", *arguments]


def windows_pip(*arguments: str) -> None:
    run(*windows_python("-m", "pip", "--isolated", "install", "--no-index", *arguments))


def python_version() -> str:
    [record] = (PYTHON / "conda-meta").glob("python-3.*.json")
    return record.name.split("-")[1].rpartition(".")[0]


@contextlib.contextmanager
def wine_server() -> Iterator[None]:
    """One server for all steps. Ending it ends whatever still runs in our prefix, and no other."""
    PREFIX.mkdir(parents=True, exist_ok=True)
    quiet = subprocess.DEVNULL
    subprocess.run(["wineserver", "--persistent"], env=environment(), stdout=quiet, stderr=quiet)
    try:
        # Wine's services outlive the first program, and would hold its pipe open.
        subprocess.run(["wine", "wineboot"], env=environment(), stdout=quiet, stderr=quiet)
        yield
    finally:
        subprocess.run(["wineserver", "--kill"], env=environment())


def set_up_wine() -> None:
    # In the registry, because a worker does not inherit Wine's variables.
    key = r"HKCU\Software\Wine\DllOverrides"
    for name, order in OVERRIDES.items():
        run("wine", "reg", "add", key, "/v", name, "/d", order, "/f")
    run("wine", "winecfg", "-v", "win10")
    library = PREFIX / "drive_c" / "windows" / "system32" / "bcryptprimitives.dll"
    if not library.exists():
        exports = HOME / "bcryptprimitives.def"
        exports.write_text(RANDOM_BYTES, encoding="utf-8")
        run("ld", "-m", "i386pep", "--shared", "--entry", "0", "-o", library, exports)


def set_up_python() -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = [*project["dependencies"], "pytest"]
    installed = "\n".join([WANTED_PYTHON, *wanted, CONSTRAINTS.read_text(encoding="utf-8")])
    stamp = PYTHON / "installed"
    if stamp.exists() and stamp.read_text(encoding="utf-8") == installed:
        return
    print(f"Installing Python for Windows into {HOME.name}. This takes a few minutes.", flush=True)
    for folder in (PYTHON, WHEELS):
        shutil.rmtree(folder, ignore_errors=True)
    run(
        *("micromamba", "create", "--yes", "--prefix", PYTHON, "--platform", "win-64"),
        *("--override-channels", "--channel", "conda-forge", WANTED_PYTHON, "pip"),
        CONDA_OVERRIDE_WIN="10",
    )
    run(
        *(sys.executable, "-m", "pip", "download", "--dest", WHEELS, "--only-binary", ":all:"),
        *("--platform", "win_amd64", "--python-version", python_version()),
        *("--constraint", CONSTRAINTS, *ONLY_ON_WINDOWS),
        *(one for one in wanted if "'linux'" not in one),
    )
    windows_pip("--no-compile", "--find-links", windows_path(WHEELS), *wanted)
    stamp.write_text(installed, encoding="utf-8")


def install_course() -> None:
    with tempfile.TemporaryDirectory(dir=HOME) as folder, contextlib.chdir(ROOT):
        run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder)
        [wheel] = Path(folder).glob("*.whl")
        options = ("--no-compile", "--no-deps", "--force-reinstall", "--ignore-requires-python")
        windows_pip(*options, windows_path(wheel))
    if python_version() == "3.14":
        print("This Python is 3.14, so the installed copy has its `lazy` imports rewritten.")
        for path in (PACKAGES / "grader").rglob("*.py"):
            if "\nlazy " in (source := path.read_text(encoding="utf-8")):
                if path.name == "__init__.py":  # Its names are for other modules to import.
                    source = source.replace("\nlazy ", "\n")
                path.write_text(without_lazy_imports(source), encoding="utf-8")


def without_lazy_imports(source: str) -> str:
    """The same module for Python 3.14: each use of a lazily imported name does the import."""
    module, targets = ast.parse(source), dict[str, str]()
    for statement in list(module.body):
        if isinstance(statement, ast.Import | ast.ImportFrom) and statement.is_lazy:
            module.body.remove(statement)
            origin = f"{statement.module}:" if isinstance(statement, ast.ImportFrom) else ""
            targets |= {one.asname or one.name: origin + one.name for one in statement.names}

    class Importing(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> ast.expr:
            if node.id not in targets:
                return node
            call = f"__import__('pkgutil').resolve_name({targets[node.id]!r})"
            return ast.parse(call, mode="eval").body

    return ast.unparse(Importing().visit(module))


def run_tests(options: list[str]) -> int:
    """Only the installed package can be imported: neither the checkout nor the other tests."""
    line = windows_python(
        *("-u", "-m", "pytest", "--confcutdir=tests/windows", "--import-mode=importlib"),
        *("-o", "pythonpath=", "-o", "testpaths=tests/windows", "-p", "no:cacheprovider"),
        *options,
    )
    with subprocess.Popen(
        line,
        cwd=ROOT,
        env=environment() | {"PYTHONIOENCODING": "utf-8"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as tests:
        assert tests.stdout
        while printed := os.read(tests.stdout.fileno(), 4096):
            sys.stdout.buffer.write(printed)
            sys.stdout.flush()
    return tests.returncode


def main() -> int:
    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        sys.exit("This needs Linux on x86-64. On Windows itself, run: pytest tests/windows")
    if missing := [advice for tool, advice in TOOLS.items() if not shutil.which(tool)]:
        sys.exit("\n  ".join(["To run the tests for Windows, first install:", *missing]))
    with wine_server():
        set_up_wine()
        set_up_python()
        (PACKAGES / "wine.pth").write_text(PLAIN_COPYING, encoding="utf-8")
        install_course()
        print(run("wine", "--version"), run(*windows_python("-VV")), sep="\n", flush=True)
        return run_tests(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
