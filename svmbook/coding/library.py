"""The book's own code that the Python in the page imports."""

from pathlib import Path

import svmlib

HERE = Path(__file__).parent
IN_THE_PAGE = (
    "__init__",
    "carry",
    "checks",
    "draw",
    "picture",
    "runner",
    "scope",
    "traces",
    "trials",
    "values",
)


def files() -> dict[str, bytes]:
    """Gather all of `svmlib`, unchanged, and the part of `svmbook` that needs only NumPy."""
    root = Path(svmlib.__path__[0]).parent
    found = {one.relative_to(root).as_posix(): one for one in sorted(root.glob("svmlib/**/*.py"))}
    found["svmbook/__init__.py"] = HERE / "in_page.py"
    found["svmbook/needs.py"] = HERE.parent / "needs.py"
    found |= {f"svmbook/coding/{name}.py": HERE / f"{name}.py" for name in IN_THE_PAGE}
    for file in [HERE.parent / "maths/lines.py", *sorted(HERE.parent.glob("working/*.py"))]:
        found[file.relative_to(HERE.parent.parent).as_posix()] = file
    return {name: file.read_bytes() for name, file in found.items()}
