"""What is made from the book's sources: the site, the notebooks and the PDF."""

import sys

# jsonschema imports this if it can, to check addresses that no notebook or setting has. It compiles
# grammars as it loads, which is half of the time that a command takes to start.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
