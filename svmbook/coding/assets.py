"""Put what runs Python into the site: the runtime, the book's own code, and the scripts."""

import hashlib
import json
import shutil
from pathlib import Path
from typing import Any

from svmbook.coding import library, runtime
from svmbook.play.assets import palette
from svmbook.scripts import classic, joined
from svmbook.style import CLASS_MARKERS

HERE = Path(__file__).parent
FOLDER = "python"
SCRIPT = "svm-python.js"
STYLE = "svm-python.css"
WORKING_SCRIPT = "svm-working.js"
WORKING_STYLE = "svm-working.css"
SCRIPTS = {SCRIPT: HERE / "js/page.js", WORKING_SCRIPT: HERE.parent / "working/js/page.js"}
STYLES = {STYLE: HERE / "python.css", WORKING_STYLE: HERE.parent / "working/working.css"}


def write_script(static: Path, name: str, script: str) -> str:
    """Write one of the scripts that load on demand, and return its address from `static`."""
    (static / FOLDER).mkdir(parents=True, exist_ok=True)
    (static / FOLDER / f"{name}.js").write_text(script, encoding="utf-8")
    return f"{FOLDER}/{name}.js?v={hashlib.sha256(script.encode()).hexdigest()[:8]}"


def write(static: Path, kept: Path | None) -> None:
    """Fill the site's `_static` folder. With no runtime, the pages' scripts do nothing."""
    static.mkdir(parents=True, exist_ok=True)
    for name, rules in STYLES.items():
        (static / name).write_text(palette() + rules.read_text(encoding="utf-8"), encoding="utf-8")
    if kept is None:
        for name in SCRIPTS:
            (static / name).write_text("// This book was built without Python.\n", encoding="utf-8")
        return
    home = f"{FOLDER}/{kept.name}"
    for stale in set(static.glob(f"{FOLDER}/python-*/")) - {static / home}:
        shutil.rmtree(stale)
    shutil.copytree(kept, static / home, dirs_exist_ok=True)
    chunks: dict[str, list[str]] = {}
    for file in sorted(kept.glob("*.[0-9][0-9].js")):
        chunks.setdefault(file.name.rsplit(".", 2)[0], []).append(f"{home}/{file.name}")
    book = runtime.packed(runtime.zipped(library.files()))
    chunks["book.zip"] = [write_script(static, "book", runtime.as_script(f'"{book}"'))]
    worker = runtime.as_script(json.dumps(joined(HERE / "js/worker.js")))
    files: dict[str, Any] = {
        "chunks": chunks,
        "editor": f"{home}/editor.js",
        "worker": write_script(static, "worker", worker),
        "picture": write_script(static, "picture", classic(HERE / "js/picture.js")),
        "markers": CLASS_MARKERS,
    }
    for name, entry in SCRIPTS.items():
        script = runtime.as_script(json.dumps(files)) + classic(entry)
        (static / name).write_text(script, encoding="utf-8")
