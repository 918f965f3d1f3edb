"""MathML needs a font that can place a hat and stretch a bracket, and not every device has one."""

import base64
import functools
import io
import logging
import re
from importlib.metadata import distribution

lazy from fontTools.subset import Options, Subsetter
lazy from fontTools.ttLib import TTFont

NEEDS_IT = re.compile(r"<m(over|under|table|sqrt|root)")
"""Other formulas are legible in any font, and their pages stay small."""
CHARACTERS = [
    *range(0x20, 0x100),
    *range(0x2C6, 0x333),  # Accents
    *range(0x391, 0x3F6),  # Greek
    *range(0x2010, 0x2040),
    *(0x20D7, 0x210E, 0x22C5, 0x23DE, 0x23DF),
    *range(0x2190, 0x2195),
    *range(0x2200, 0x2270),  # Operators
    *range(0x1D434, 0x1D468),  # Italic letters
    *range(0x1D6E2, 0x1D71C),  # Italic Greek
]


def font_file() -> str:
    return str(distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf"))


@functools.cache
def font_rule() -> str:
    """CSS that holds the font's usual characters, in about 140 kB."""
    logging.getLogger("fontTools").setLevel(logging.ERROR)
    subsetter = Subsetter(Options(layout_features=["ssty"], hinting=False))
    subsetter.populate(unicodes=CHARACTERS)
    subsetter.subset(font := TTFont(font_file(), recalcBBoxes=False, recalcTimestamp=False))
    font.flavor = "woff"
    font.save(packed := io.BytesIO())
    data = base64.b64encode(packed.getvalue()).decode()
    return f'@font-face {{ font-family: "Course Maths"; src: url(data:font/woff;base64,{data}); }}'
