"""What `svmbook copy` does."""

from pathlib import Path

from svmbook.cli.common import hand_over
from svmbook.publish.sources import packaged_files


def copy(folder: Path) -> None:
    """Write the packaged book's sources into `folder`."""
    hand_over(packaged_files(), folder, "source files")
    print(f'Edit them while you run: svmbook preview "{folder}"')
