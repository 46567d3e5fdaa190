"""The style sheet for typeset maths, with as much of the STIX Two Math font as its pages use."""

import base64
import io
import logging
from importlib.metadata import distribution
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

# A browser turns a lone letter into one of these, so they are in no page's text.
ITALICS = (*range(0x1D434, 0x1D468), *range(0x1D6E2, 0x1D71C), 0x210E, 0x1D6A4, 0x1D6A5)
# A browser draws these for `<msqrt>` and for accents.
IMPLIED = "√\u0302\u0303\u0304\u0305\u0332"
# The page typesets these when a student types them.
TYPED = "∑∏‖|⟨⟩()[]+−×·⊙=≠≤≥<>⊤∗′𝟏"

# It lists every glyph, and Jupyter Book has the root logger print that.
logging.getLogger("fontTools").setLevel(logging.WARNING)


def _enlarge_primes(font: TTFont) -> None:
    """Use the primes that are drawn to be raised. WebKit would raise those that already are."""
    table = font["GSUB"].table
    feature = next(one for one in table.FeatureList.FeatureRecord if one.FeatureTag == "ssty")
    raised = {
        glyph: forms[0]
        for place in feature.Feature.LookupListIndex
        for lookup in table.LookupList.Lookup[place].SubTable
        for glyph, forms in lookup.alternates.items()
    }
    for mapping in (one.cmap for one in font["cmap"].tables):
        for code in mapping.keys() & set(map(ord, "′″‴")):
            mapping[code] = raised.get(mapping[code], mapping[code])


def style_sheet(markup: str) -> str:
    """Give the CSS that the formulas in `markup` need. The font is inside it."""
    file = distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")
    font = TTFont(str(file), recalcTimestamp=False)
    # Every name is kept, because the font's licence is among them.
    options = subset.Options(layout_features=["ssty"], hinting=False, name_IDs=["*"])
    options.drop_tables += ["TTFA"]
    _enlarge_primes(font)
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=ITALICS, text="".join(set(markup + IMPLIED + TYPED)))
    cutter.subset(font)
    # TeX sets the subscripts of x and y level. Browsers would hang y's from its tail.
    font["MATH"].table.MathConstants.SubscriptBaselineDropMin.Value = 0
    font.flavor = "woff"
    font.save(saved := io.BytesIO())
    source = f"url(data:font/woff;base64,{base64.b64encode(saved.getvalue()).decode()})"
    rules = Path(__file__).with_name("maths.css").read_text(encoding="utf-8")
    return f'@font-face {{ font-family: "Book Maths"; src: {source}; }}\n{rules}'
