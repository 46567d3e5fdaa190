"""A program or a script that follows the latest release's docs still finds what it calls."""

import json
import pkgutil
from pathlib import Path

import pytest

from svmbook.cli import main
from tests.release.interface import parameters

RELEASED = json.loads(Path(__file__).with_name("interface.json").read_bytes())
FLAGS = {
    "": ["--version", "build", "copy", "lab", "sheet", "slides"],
    "build": ["--open", "--pdf", "--chapters", "--no-solutions", "[DIR]"],
    "copy": ["DIR"],
    "lab": ["--write-only", "--no-browser", "--chapters", "--no-solutions", "[DIR]"],
    "sheet": ["--list", "--chapters", "--questions", "--variants", "--seed", "--format", "--out"],
    "slides": ["--chapters", "[DIR]"],
}


def positional(signature):
    return [name for name, kind, _ in signature if "POSITIONAL" in kind]


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_name_takes_every_call_that_it_took(name):
    module, _, attribute = name.partition(":")
    thing = pkgutil.resolve_name(name)
    assert attribute.partition(".")[0] in pkgutil.resolve_name(module).__all__
    if (then := RELEASED[name]) is None:
        return
    now = parameters(thing)
    assert positional(now)[: len(positional(then))] == positional(then)
    added = {parameter: (kind, default) for parameter, kind, default in now}
    for parameter, kind, default in then:
        kind_now, default_now = added.pop(parameter)
        assert kind_now in {kind, "POSITIONAL_OR_KEYWORD"}
        assert default is None or default_now == default
    assert all(default or kind.startswith("VAR_") for kind, default in added.values())


@pytest.mark.parametrize("command", FLAGS)
def test_a_released_command_keeps_its_flags(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([*command.split(), "--help"])
    assert set(FLAGS[command]) <= set(capsys.readouterr().out.replace(",", " ").split())
