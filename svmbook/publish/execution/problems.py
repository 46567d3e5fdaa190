"""Say what went wrong in an executed page, and on which line of which file."""

import re
from collections.abc import Sequence

from nbformat import NotebookNode

from svmbook.chapter import Cell

ANSI_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
# A syntax error ends with the kernel's own name for the cell, and a line within that.
KERNELS_FILE = re.compile(r" \(\d+\.py, line \d+\)$")


def first_problem(written: Sequence[Cell], executed: Sequence[NotebookNode]) -> str:
    """Describe the first error or warning among the outputs of these code cells, if any."""
    by_count = {ran.execution_count: cell for cell, ran in zip(written, executed, strict=True)}
    for cell, ran in zip(written, executed, strict=True):
        for output in ran.outputs:
            if output.output_type == "error" and "raises-exception" not in cell.tags:
                trace = ANSI_COLOUR.sub("", "\n".join(output.traceback))
                # The innermost line of the page's own, which may be in an earlier cell's function.
                frames = re.findall(r"In ?\[(\d+)\], line (\d+)", trace)
                places = [by_count.get(int(at), cell).place(int(line) - 1) for at, line in frames]
                notes = re.findall(r"^In lab .*", trace, flags=re.MULTILINE)
                words = KERNELS_FILE.sub("", output.evalue)
                message = " ".join([f"{output.ename}: {words}".rstrip(": "), *notes])
                return f"{places[-1] if places else cell.place()}: {message}"
            if output.get("name") == "stderr":
                return f"{cell.place()}: the cell warned: {output.text.strip()}"
    return ""
