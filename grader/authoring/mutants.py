"""Small mechanical changes to a reference solution.

mutmut and cosmic-ray rewrite files and run a test suite per mutant. Here a mutant is one function,
judged on recorded cases in about a millisecond.
"""

import ast
import copy
from collections import Counter
from collections.abc import Iterator

from source_helpers.cells.statements import drop_docstring
from source_helpers.checking.investigation.edits import BASIC_EDITS, places


def mutants_of(source: str) -> Iterator[tuple[str, ast.Module]]:
    """Each mutant of the function in `source`, with a name of the form `before -> after`."""
    module = ast.parse(source)
    [function] = (node for node in module.body if isinstance(node, ast.FunctionDef))
    drop_docstring(function)
    seen, names = {ast.dump(module)}, Counter[str]()
    for place in places(function):
        node = place.node
        # A bare constant or name says little, so a mutant is named by the code round it.
        context = place.parent if isinstance(node, ast.Constant | ast.Name) else node
        before = _first_line(context)
        for replacement in (one for edit in BASIC_EDITS for one in edit(node)):
            place.put(replacement)
            after = _first_line(replacement if context is node else context)
            mutant = ast.fix_missing_locations(copy.deepcopy(module))
            place.put(node)
            if (shape := ast.dump(mutant)) not in seen:
                seen.add(shape)
                names[name := f"{before} -> {after}"] += 1
                yield name if names[name] == 1 else f"{name} #{names[name]}", mutant


def _first_line(node: ast.AST) -> str:
    return ast.unparse(ast.fix_missing_locations(node)).split("\n")[0]
