"""Read a cell's code without running it: its top-level statements and the names that they use.

Grading runs a student's cell one statement at a time, so that a bad line loses only itself.
"""

import ast
import functools
import re
import symtable
import warnings
from collections.abc import Collection, Iterator
from dataclasses import dataclass

__lazy_modules__ = ["IPython.core.inputtransformer2"]  # Python 3.13 has no `lazy import`.
from IPython.core.inputtransformer2 import TransformerManager

UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
CONTINUES = re.compile(r"(else|elif|except|finally)\b|[)\]}#\s]|$")
DEF = re.compile(r"^[ \t]*def (\w+)", re.M)
WRAPPERS = re.compile(r"\A(\s*)%%(?:time|capture)\b.*|^([ \t]*)%time +", re.M)
"""Magics that run a cell or a line without changing what it defines."""
MAX_PARTS = 40
"""How many unindented lines one statement of a broken cell may span, as a long string does."""
ANY_NAME = "*"
"""What `from helper import *` binds."""


@dataclass(frozen=True)
class Statement:
    """`defines` is the function that it defines, and `shape` is its code without the spelling.

    It `binds` the names that it assigns, and `changes` those that it may alter in place.
    `libraries` are the packages that it imports, at any depth.
    """

    text: str
    line: int
    binds: frozenset[str]
    uses: frozenset[str]
    shape: str
    defines: str | None = None
    is_stub: bool = False
    is_import: bool = False
    is_class: bool = False
    changes: frozenset[str] = frozenset()
    libraries: frozenset[str] = frozenset()
    is_broken: bool = False

    @property
    def is_definition(self) -> bool:
        return bool(self.defines) or self.is_import or self.is_class


def as_python(source: str) -> str:
    """A cell with IPython's magics and shell lines turned into Python."""
    if _parse(source):
        return source
    try:
        return TransformerManager().transform_cell(source)
    except Exception:
        return source


@functools.lru_cache(maxsize=2048)
def statements(source: str) -> tuple[Statement, ...]:
    """The statements of a cell. A piece that is not valid Python is a statement too."""
    if not (tree := _parse(code := source)):
        tree = _parse(code := as_python(WRAPPERS.sub(r"\1\2", source)))
    lines = code.split("\n")
    return tuple(_split(tree, lines, 1) if tree else _salvage(lines))


@functools.lru_cache(maxsize=2048)
def is_whole(source: str) -> bool:
    """Whether a cell is valid by itself, which half of a function is not."""
    try:
        compile(as_python(source), "cell", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    except UNREADABLE:
        return False
    return True


def defines_any(source: str, names: Collection[str]) -> bool:
    """Whether code defines one of these functions, even a broken or a nested one."""
    code = statements(source) if any(name in source for name in names) else ()
    return any(name in names for one in code for name in (one.defines, *DEF.findall(one.text)))


def drop_docstring(function: ast.FunctionDef) -> None:
    if ast.get_docstring(function):
        del function.body[0]


def _parse(code: str) -> ast.Module | None:
    try:
        return ast.parse(code)
    except UNREADABLE:
        return None


def _split(tree: ast.Module, lines: list[str], first_line: int) -> Iterator[Statement]:
    spans: list[tuple[int, int, list[ast.stmt]]] = []
    for node in tree.body:
        start = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
        end = node.end_lineno or start
        if spans and start <= spans[-1][1]:  # After a semicolon.
            spans[-1] = (spans[-1][0], end, [*spans[-1][2], node])
        else:
            spans.append((start, end, [node]))
    for start, end, nodes in spans:
        text, line = "\n".join(lines[start - 1 : end]), first_line + start - 1
        try:
            if len(imports := _single_imports(nodes)) > 1:
                yield from (_describe(ast.unparse(node), line, [node]) for node in imports)
            else:
                yield _describe(text, line, nodes)
        except UNREADABLE:
            yield _broken(text, line)


def _single_imports(nodes: list[ast.stmt]) -> list[ast.stmt]:
    """A line of imports, taken apart, so that a missing library costs only its own name."""
    singles: list[ast.stmt] = []
    for node in nodes:
        if isinstance(node, ast.Import):
            singles += [ast.Import([alias]) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            singles.append(node)
        else:
            return []
    return singles


def _salvage(lines: list[str]) -> Iterator[Statement]:
    """Cut a broken cell at its unindented lines, and join the pieces that parse."""
    cuts = [n for n, line in enumerate(lines) if n == 0 or not CONTINUES.match(line)]
    cuts.append(len(lines))
    at = 0
    while at < len(cuts) - 1:
        for to in range(at + 1, min(at + MAX_PARTS, len(cuts))):
            piece = lines[cuts[at] : cuts[to]]
            if tree := _parse("\n".join(piece)):
                yield from _split(tree, piece, cuts[at] + 1)
                break
        else:
            to = at + 1
            yield _broken("\n".join(lines[cuts[at] : cuts[to]]), cuts[at] + 1)
        at = to


def _broken(text: str, line: int) -> Statement:
    names = DEF.findall(text)[:1]
    defines = names[0] if names else None
    return Statement(text, line, frozenset(names), frozenset(), text, defines, is_broken=True)


def _describe(text: str, line: int, nodes: list[ast.stmt]) -> Statement:
    table = symtable.symtable(text, "cell", "exec")
    binds, uses = set(), set()
    tables = [table]
    while tables:
        inner = tables.pop()
        tables += inner.get_children()
        for symbol in inner.get_symbols():
            if inner is table or (symbol.is_global() and not symbol.is_parameter()):
                if symbol.is_referenced():
                    uses.add(symbol.get_name())
                if symbol.is_assigned() or symbol.is_imported():
                    binds.add(symbol.get_name())

    defines: str | None = None
    is_stub = False
    match nodes[0]:
        case ast.FunctionDef() as function:
            defines = function.name
            drop_docstring(function)
            is_stub = all(map(_is_placeholder, function.body))
        case ast.Assign(targets=[ast.Name() as target], value=ast.Lambda()):
            defines = target.id
        case ast.AugAssign(target=ast.Name() as target):
            uses.add(target.id)
        case ast.ImportFrom(names=[ast.alias(name="*")]):
            binds.add(ANY_NAME)
    return Statement(
        text,
        line,
        frozenset(binds),
        frozenset(uses),
        shape="\n".join(map(ast.dump, nodes)),
        defines=defines,
        is_stub=is_stub,
        is_import=isinstance(nodes[0], ast.Import | ast.ImportFrom),
        is_class=isinstance(nodes[0], ast.ClassDef),
        changes=frozenset(name for node in nodes for name in _changed_in_place(node)),
        libraries=frozenset(_libraries(nodes) if "import" in text else ()),
    )


def _libraries(nodes: list[ast.stmt]) -> Iterator[str]:
    for node in (inner for outer in nodes for inner in ast.walk(outer)):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module.partition(".")[0]


def _changed_in_place(node: ast.AST) -> Iterator[str]:
    """`table` in `table[0] = 1`, `table.loc[0] = 1` or a line that is just `table.append(1)`."""
    match node:
        case ast.FunctionDef() | ast.ClassDef():
            return
        case (
            ast.Subscript(value=owner, ctx=ast.Store() | ast.Del())
            | ast.Attribute(value=owner, ctx=ast.Store())
            | ast.Expr(ast.Call(ast.Attribute(owner)))
        ):
            while isinstance(owner, ast.Subscript | ast.Attribute):
                owner = owner.value
            if isinstance(owner, ast.Name):
                yield owner.id
    for child in ast.iter_child_nodes(node):
        yield from _changed_in_place(child)


def _is_placeholder(node: ast.stmt) -> bool:
    return ast.unparse(node) in (
        "pass",
        "...",
        "raise NotImplementedError()",
        "raise NotImplementedError",
    )


# Parsing a student's code must not print its warnings in the instructor's terminal.
for _category in (SyntaxWarning, DeprecationWarning):
    warnings.filterwarnings("ignore", category=_category, module="<unknown>|cell")
