"""How long `svmbook sheet --list` takes: ``python -m benchmarks.sheet``."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path


def timed(*arguments: str) -> str:
    """Run the command, and give the time that it took."""
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "svmbook", *arguments], check=True, capture_output=True)
    return f"{time.perf_counter() - start:.1f} s"


def main() -> None:
    """List a copy of the book before and after an edit, and print a Markdown table."""
    with tempfile.TemporaryDirectory() as book:
        timed("copy", book)
        print("| `svmbook sheet --list` | Time |\n|---|---|")
        print(f"| The first time | {timed('sheet', book, '--list')} |")
        print(f"| Again | {timed('sheet', book, '--list')} |")
        print(f"| Then one chapter | {timed('sheet', book, '--list', '--chapters', '5')} |")
        with Path(book, "chapters/05-slack.md").open("a", encoding="utf-8") as chapter:
            chapter.write("\nOne more sentence.\n")
        print(f"| After an edit to a sentence | {timed('sheet', book, '--list')} |")


if __name__ == "__main__":
    main()
