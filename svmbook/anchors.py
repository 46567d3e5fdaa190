"""How the anchors that are not headings get their names, for the page and the notebook alike."""

import re

_FORMER = re.compile(r"^[% ]*was: *(\S.*?) *$", flags=re.MULTILINE)


def of_figure(function_name: str, has_controls: bool) -> str:
    """Name the anchor of a lab or a still."""
    return ("lab-" if has_controls else "figure-") + function_name.replace("_", "-")


def of_playground(name: str) -> str:
    """Name the anchor of a playground."""
    return f"playground-{name}"


def of_question(kind: str, name: str) -> str:
    """Name the anchor of a question, a prediction or a drill."""
    return f"{kind}-{name}"


def former_names(comment: str) -> list[str]:
    """List the old headings or anchors that the `% was:` lines of a MyST comment keep alive."""
    return _FORMER.findall(comment)
