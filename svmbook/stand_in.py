"""What a saved notebook shows in place of a widget whose kernel has gone.

JupyterLab prefers a widget to the picture or text in the same output, even when all that it can
show of the widget is "model not found". So the picture or text is also an output of its own, just
before the widget. That is hidden, except where JupyterLab has left the widget's place empty.
"""

from IPython import get_ipython
from IPython.display import display

_OUTPUT = ".jp-OutputArea-child"
_FILLED = "> .jp-OutputArea-output > *"
_STYLE = (
    f"{_OUTPUT}:not(:has(+ {_OUTPUT} {_FILLED})) .svm-stand-in {{display: block !important}} "
    f"{_OUTPUT}:has(.svm-stand-in):has(+ {_OUTPUT} {_FILLED}), "
    f"{_OUTPUT}:has(.svm-stand-in) + {_OUTPUT}:not(:has({_FILLED})) {{display: none}}"
)
_HINT = "<p><small>Run the notebook to bring this to life.</small></p>"


def show(mime_type: str, content: str) -> None:
    """Put "text/html" or "text/markdown" in the running cell, for the widget that comes next."""
    if hasattr(get_ipython(), "kernel"):
        opening = f'<style>{_STYLE}</style>\n\n<div class="svm-stand-in" style="display: none">'
        display({mime_type: f"{opening}\n\n{content}\n\n{_HINT}</div>"}, raw=True)
