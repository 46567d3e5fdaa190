"""A playground in the HTML book: a still, which js/page.js replaces with the real thing."""

import json
from typing import Any

from svmbook.anchors import of_playground
from svmbook.labs.canvas import PIXEL_RATIO, as_webp
from svmbook.medium import bundle, escape
from svmbook.play.handle import Handle
from svmbook.play.scene import Scene
from svmbook.play.still import still


class PagePlayground(Handle):
    """The output of a cell during the build."""

    def __init__(self, scene: Scene, setup: dict[str, Any], name: str) -> None:
        self.scene, self._setup, self._name = scene, setup, name

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        picture, description = still(self.scene)
        width, height = (side // PIXEL_RATIO for side in picture.size)
        setup = json.dumps(self._setup | {"scene": self.scene}, separators=(",", ":"))
        challenge = self._setup["challenge"]
        note = "With JavaScript, the points can be dragged."
        if challenge:
            note += f" Challenge: {challenge}"
        # The class tex2jax_ignore keeps MathJax away from the caller's text.
        markup = (
            f'<div class="svm-playground" id="{of_playground(self._name)}" role="group"'
            f' aria-label="Playground" data-name="{self._name}" data-setup="{escape(setup)}">'
            '<div class="pg-still"><img class="dark-light" src="{{file:still}}"'
            f' width="{width}" height="{height}" alt="{escape(description)}">'
            f"<p>{escape(note)}</p></div></div>"
        )
        files = {"still": (".webp", as_webp(picture))}
        return bundle(markup, files, has_playground=True)
