"""Call the book's JavaScript in Node, which starts in a tenth of the time of a browser."""

import json
import shutil
import subprocess

from tests.tools import ROOT, missing_tool

SCRIPT = """
import { readFileSync } from "node:fs";
const { module, name, calls } = JSON.parse(readFileSync(0, "utf8"));
const { [name]: called } = await import(module);
console.log(JSON.stringify(calls.map((given) => called(...given))));
"""


def called(module, name, calls):
    """Give what a function of this module returns for each list of arguments."""
    node = shutil.which("node") or missing_tool("Install Node.js.")
    job = {"module": (ROOT / module).as_uri(), "name": name, "calls": list(calls)}
    run = subprocess.run(
        [node, "--input-type=module", "-e", SCRIPT],
        input=json.dumps(job),
        capture_output=True,
        encoding="utf-8",
    )
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


def marked(answers):
    """Give the page's (state, reply) for each pair of a part and what it was given."""
    calls = [(part.rule, given) for part, given in answers]
    verdicts = called("svmbook/questions/js/marking.js", "mark", calls)
    return [(verdict["state"], verdict["reply"]) for verdict in verdicts]
