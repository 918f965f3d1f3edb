"""Make what a student wrote or printed harmless in the formgrader, which renders it as it is."""

import re
import string
from collections.abc import Container
from typing import Any

from grader.notebook.outputs import Outputs, display_output, error_output, stream_output
from source_helpers.copies.reading import text_at, value_at
from source_helpers.copies.roles import is_recorded

IMAGES = ("image/png", "image/jpeg", "image/gif", "image/webp")
BASE64 = f"{string.ascii_letters}{string.digits}+/={string.whitespace}".encode()
MAX_OUTPUTS = 250

# A space in the right place turns a tag, a link or a TeX escape into text, and leaves maths alone.
ACTIVE = re.compile(
    r"<(?=[A-Za-z/!?])"
    r"|\](?=:|\((?:attachment:([\w.-]+)\))?)"
    r"|\\(?=href|require|style|class|cssId|mmlToken|unicode)"
    r"|(?<=[`~]{3})[ \t]*(?=mermaid)"
)


def sanitised_markdown(text: str, attachments: Container[str] = ()) -> str:
    """Only a link to an attachment that is there stays one. A missing one would break the page."""

    def defuse(found: re.Match[str]) -> str:
        if found[1] and found[1] in attachments:
            return found[0]
        return f"{found[0]} " if found[0].strip() else "text "

    return ACTIVE.sub(defuse, text)


def sanitised_images(bundle: Any) -> dict[str, str]:
    images = {mime: text_at(bundle, mime) for mime in IMAGES}
    return {k: v for k, v in images.items() if v and not v.encode().translate(None, BASE64)}


def sanitised_outputs(outputs: Any) -> Outputs:
    """Text, errors and bitmap images. HTML, SVG, scripts and widgets fall back on their text.

    What was recorded from the references is left out: a marker would take it for the student's.
    """
    kept: Outputs = []
    for output in outputs[:MAX_OUTPUTS] if isinstance(outputs, list) else []:
        match kind := text_at(output, "output_type"):
            case "stream":
                name = "stderr" if text_at(output, "name") == "stderr" else "stdout"
                kept.append(stream_output(text_at(output, "text"), name))
            case "error":
                lines = value_at(output, "traceback")
                text = [text_at(line) for line in lines] if isinstance(lines, list) else []
                kept.append(error_output(text_at(output, "ename"), "\n".join(text)))
            case "display_data" | "execute_result" if not is_recorded(output):
                data = sanitised_images(output.get("data"))
                data["text/plain"] = text_at(output, "data", "text/plain") or "(not shown)"
                kept.append(display_output(data, kind))
    return kept
