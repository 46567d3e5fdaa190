"""How long `svmbook report` takes on 500 records: ``python -m benchmarks.report [BOOK]``.

It needs the built book. Every simulated student answers every question, until they are right.
"""

import json
import os
import random
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.sheet import timed
from svmbook.publish.report.asked import Asked, Part, questions

STUDENTS = 500


def _wrong(part: Part, rng: random.Random) -> dict[str, Any]:
    if options := [number for at, (number, _) in enumerate(part.options) if at not in part.right]:
        return {"given": [rng.choice(options)], "state": "wrong", "marks": 0}
    slip = rng.choice([*range(len(part.replies)), "other"])
    return {"given": [str(rng.randrange(9))], "state": "wrong", "slip": slip, "marks": 0}


def _events(asked: Asked, rng: random.Random) -> Iterator[dict[str, Any]]:
    ease, time = random.Random(asked.name).uniform(0.3, 0.95), rng.randrange(10**12, 2 * 10**12)
    variant = rng.randrange(len(asked.variants) or 1)
    parts = asked.variants[variant] if asked.variants else []
    about = {"name": asked.name, "print": asked.fingerprint, "did": "answer", "variant": variant}
    for state in ["wrong"] * sum(rng.random() > ease for _ in range(2)) + ["right"]:
        time += 1
        stamp = {"id": f"{rng.getrandbits(64):x}", "time": time, "order": time, "place": "page"}
        right = {"given": ["1"], "state": "right", "marks": 1}
        answers = [_wrong(part, rng) if state == "wrong" else right for part in parts]
        yield about | stamp | {"state": state, "parts": answers, "marks": 0, "outOf": 2}


def write_class(book: Path, file: Path, students: int = STUDENTS) -> int:
    """Write a zip as Moodle packs one, and count the answers in it."""
    asked, rng, count = questions(book / "_build" / "html"), random.Random(0), 0
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for student in range(students):
            events = [event for one in asked for event in _events(one, rng)]
            record = {"format": "svmbook-record", "version": 2, "events": events, "documents": []}
            name = f"Student {student}_assignsubmission_file/svm-record.json"
            archive.writestr(name, json.dumps(record, separators=(",", ":")))
            count += len(events)
    return count


def main() -> None:
    """Time the whole command, from its start to the written page and deck."""
    book = Path(sys.argv[1] if sys.argv[1:] else ".").resolve()
    with tempfile.TemporaryDirectory() as folder:
        answers = write_class(book, file := Path(folder, "class.zip"))
        time = timed("report", str(file), "--out", f"{folder}/out", "--book", str(book))
    busy = os.times().children_user + os.times().children_system
    print(f"{STUDENTS} records, with {answers:,} answers: {time} ({busy:.1f} s of processor time)")


if __name__ == "__main__":
    main()
