"""Hide a check's source, whose reference would give the solution away at a glance."""

import base64
import contextlib
import sys
import textwrap
import zlib
from collections.abc import Callable

from svmbook.coding.cells import checks_in
from svmbook.coding.checks import CORRECT
from svmbook.coding.scope import BUILT_IN


def _packed(source: str) -> str:
    packed = base64.b64encode(zlib.compress(source.encode())).decode()
    return "\n".join(f'    "{line}"' for line in textwrap.wrap(packed, 80))


def sealed(source: str) -> str:
    """Return a cell that does the same, unreadably if it defines a check. It is not a secret."""
    names = checks_in(source)
    if not names:
        return source
    return (
        f"# This defines {', '.join(names)}. It is packed, so as not to spoil the exercise.\n"
        "import base64\nimport zlib\n\n"
        f"exec(zlib.decompress(base64.b64decode(\n{_packed(source)}\n)))"
    )


def marking_cell(source: str, check: str, arguments: str) -> str:
    """Write nbgrader's test of an answer. `source` defines the check and all that it needs."""
    return (
        "# Run this cell to check your answer.\nimport svmbook.coding.seal\n\n"
        f'svmbook.coding.seal.marker(\n    "{check}",\n{_packed(source)}\n){arguments}'
    )


def marker(check: str, packed: str) -> Callable[..., None]:
    """Unpack a check into a copy of the caller's namespace, so that neither changes the other."""
    namespace = sys._getframe(1).f_globals | BUILT_IN
    exec(compile(zlib.decompress(base64.b64decode(packed)), "<check>", "exec"), namespace)

    def mark(*answer: object) -> None:
        # nbgrader gives no marks to a cell that writes so much as a warning to standard error.
        with contextlib.redirect_stderr(sys.stdout):
            # A call of the check would only remind a student with no answer, and earn the marks.
            namespace[check].judge(*answer)
        print(CORRECT)

    return mark
