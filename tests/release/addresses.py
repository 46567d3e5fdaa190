"""The addresses in a built site that a person could link to.

Given a site that the release built, ``python -m tests.release.addresses SITE`` prints
`addresses.json` for the book, or `course-addresses.json` for `course/`.
"""

import json
import re
import sys
from pathlib import Path

from tests.book.reader import parsed

NUMBERED_BY_SPHINX = re.compile(r"(index-|id)\d+")
LINKABLE = "section, span:empty, figure, div, dt"


def anchors(page):
    found = parsed(page).select(f".bd-article [id]:is({LINKABLE})")
    return [tag["id"] for tag in found if not NUMBERED_BY_SPHINX.fullmatch(tag["id"])]


def released(name="addresses.json"):
    """Give each file of a released site, with its anchors."""
    return json.loads(Path(__file__).with_name(name).read_bytes())


def lost(site, addresses):
    """List those of these addresses that a site does not have."""
    missing = []
    for name, ids in addresses.items():
        if not (site / name).is_file():
            missing.append(name)
        elif ids:
            missing += [f"{name}#{one}" for one in sorted(set(ids) - set(anchors(site / name)))]
    return missing


if __name__ == "__main__":
    site = Path(sys.argv[1])
    patterns = ("*.html", "chapters/**/*.html", "notebooks/*.ipynb")
    files = sorted(file for pattern in patterns for file in site.glob(pattern))
    found = {
        file.relative_to(site).as_posix(): anchors(file) if file.suffix == ".html" else []
        for file in files
    }
    print(json.dumps(found, indent=1))
