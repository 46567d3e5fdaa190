"""Read readers' records, of either version, as docs/record.md has them."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Any, Literal, NamedTuple

import fastjsonschema

from svmbook.publish.report.handed import DAMAGED, Pile, Skipped

FORMAT, VERSION = "svmbook-record", 2
TEXT, NUMBER, FLAG = {"type": "string"}, {"type": "number"}, {"type": "boolean"}
COUNT = {"type": "integer", "minimum": 0}


def _object(needed: dict[str, Any], **optional: Any) -> dict[str, Any]:
    return {"type": "object", "required": list(needed), "properties": needed | optional}


# Only what the report reads.
EVENT = _object(
    {"id": TEXT, "name": TEXT, "print": TEXT, "did": TEXT, "time": NUMBER, "order": NUMBER},
    state={"enum": ["right", "wrong", "unread"]},
    variant=COUNT,
    tries=COUNT,
    playing=FLAG,
    parts={"type": "array", "items": {"type": "object"}},
)
ENTRY = _object(
    {},
    state={"enum": ["right", "wrong"]},
    tries=COUNT,
    time=COUNT,
    work=_object({}, variant=COUNT, given={"type": "array"}),
)
CHECKS = {
    1: fastjsonschema.compile(
        _object({"entries": {"type": "object", "additionalProperties": ENTRY}})
    ),
    2: fastjsonschema.compile(_object({"events": {"type": "array", "items": EVENT}})),
}


class Event(NamedTuple):
    """A try, or else something that is none, with no `state`."""

    print: str
    time: float
    state: str
    helped: bool
    tries: int
    variant: int
    parts: Sequence[dict[str, Any]]


Record = dict[str, list[Event]]  # by the question's name, oldest first
Standing = Literal["first", "later", "missed", "outdated", "untried"]


def _events(events: list[dict[str, Any]]) -> Iterator[tuple[str, Event]]:
    unique = {one["id"]: one for one in events}.values()
    for one in sorted(unique, key=itemgetter("order", "id")):
        state = one.get("state", "unread")
        is_try = one["did"] == "answer" and state != "unread" and not one.get("playing")
        parts = one.get("parts", ()) if is_try and state == "wrong" else ()
        rest = "help" in one, one.get("tries", 0), int(one.get("variant", 0)), parts
        yield one["name"], Event(one["print"], one["time"], state if is_try else "", *rest)


def _entries(entries: dict[str, dict[str, Any]]) -> Iterator[tuple[str, Event]]:
    """Convert version 1, as questions/js/version1.js does. It kept a wrong choice, but no slip."""
    for key, one in sorted(entries.items(), key=lambda pair: pair[1].get("time", 0)):
        name, _, fingerprint = key.rpartition("@")
        work, state, time = one.get("work", {}), one.get("state", ""), one.get("time", 0)
        is_on_show = state == "wrong" and work.get("checked") and work.get("tries")
        parts = [{"given": given} for given in work.get("given", [])] if is_on_show else []
        rest = one.get("tries", 1), int(work.get("variant", 0)), parts
        if state:
            yield name, Event(fingerprint, time, state, bool(one.get("helped")), *rest)
        if work.get("hints") or work.get("opened") or (one.get("helped") and not state):
            yield name, Event(fingerprint, time, "", True, 0, 0, ())


def parsed(content: bytes) -> Record:
    """Read a saved file, or raise `Skipped`."""
    try:
        data = json.loads(content, parse_constant=int)  # which refuses NaN, as a browser does
    except (ValueError, RecursionError):
        raise Skipped(DAMAGED if FORMAT.encode() in content[:100] else "not a record") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise Skipped("not a record")
    version = data.get("version")
    if not isinstance(version, int) or version < 1:
        raise Skipped(DAMAGED)
    if version > VERSION:
        raise Skipped("from a later edition of the book")
    try:
        CHECKS[version](data)
    except fastjsonschema.JsonSchemaException:
        raise Skipped(DAMAGED) from None
    record = defaultdict(list)
    for name, event in _entries(data["entries"]) if version == 1 else _events(data["events"]):
        record[name].append(event)
    return dict(record)


def standing(events: Sequence[Event], fingerprint: str, is_self_marked: bool = False) -> Standing:
    """Give a question's result. A test holds this and questions/js/standing.js to one fixture."""
    tries = [one for one in events if one.state]
    current = [one for one in tries if one.print == fingerprint]
    if not current:
        return "outdated" if tries else "untried"
    if current[-1].state == "wrong":
        return "missed"
    if tries[0].state == "wrong" or tries[0].tries > 1:
        return "later"
    is_helped = any(one.helped for one in events[: events.index(tries[0]) + 1])
    is_clean = not is_helped and all(one.state == "right" for one in tries)
    return "first" if is_clean or is_self_marked else "later"


def gathered(pile: Pile, names: set[str]) -> list[Record]:
    """Read one record a student, of the book that has these questions. `pile` lists the rest.

    Two files are one student's if most of the shorter one's answers have the other's very times.
    """
    found = []
    for file, content in pile:
        try:
            record = parsed(content)
            stamps = {(name, one.time) for name in record for one in record[name] if one.state}
            if not stamps:
                raise Skipped("a record with no answers")
            if names.isdisjoint(record):
                raise Skipped("a record of other chapters, or of another book")
        except Skipped as reason:
            pile.skipped.append((file, str(reason)))
        else:
            found.append((len(stamps), max(time for _, time in stamps), stamps, file, record))
    owners: dict[tuple[str, float], int] = {}
    records: list[Record] = []
    for count, _, stamps, file, record in sorted(found, key=lambda one: one[:2], reverse=True):
        shared = Counter(owners[stamp] for stamp in stamps & owners.keys())
        if 2 * max(shared.values(), default=0) > count:
            pile.skipped.append((file, "a copy, or an earlier save, of another record"))
        else:
            owners |= dict.fromkeys(stamps, len(records))
            records.append(record)
    return records
