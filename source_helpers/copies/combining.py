"""Put together the answers of two copies that `updated` has brought to the same release."""

import uuid
from collections.abc import Collection, Sequence

from source_helpers.copies.roles import NotebookCell, essence


def combined(
    ours: Sequence[NotebookCell], theirs: Sequence[NotebookCell], taken: Collection[str]
) -> list[NotebookCell]:
    """`ours`, with their answers of these ids, and their own cells, which those may need.

    Only the course's cells have metadata. An answer that they keep in a cell of their own has lost
    its stub, and so loses it here too.
    """
    known = set(map(_essence_of, ours))
    given = {cell["id"] for cell in ours if cell["metadata"]}
    below: dict[str, list[NotebookCell]] = {"": []}
    own = below[""]
    for cell in theirs:
        if cell["metadata"] and cell["id"] in given:
            own = below.setdefault(cell["id"], [])
            own += [cell] if cell["id"] in taken else []
        elif not cell["metadata"] and _essence_of(cell) not in known:
            own.append(cell | {"id": uuid.uuid4().hex})
    result = below[""]
    for cell in ours:
        result += [] if cell["id"] in taken else [cell]
        result += below.get(cell["id"], [])
    return result


def differing(
    ours: Sequence[NotebookCell], theirs: Sequence[NotebookCell], ids: Collection[str]
) -> list[str]:
    texts = {cell["id"]: _essence_of(cell) for cell in ours}
    others = (cell for cell in theirs if cell["id"] in ids)
    return [cell["id"] for cell in others if _essence_of(cell) != texts.get(cell["id"])]


def _essence_of(cell: NotebookCell) -> str:
    return essence(cell["source"], cell["cell_type"])
