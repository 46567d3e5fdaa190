"""Readers' records, as the page saves them."""

import itertools
import json

CLOCK = itertools.count(10**12)


def event(key, state=None, **fields):
    name, _, fingerprint = key.rpartition("@")
    time = next(CLOCK)
    stamp = {"id": str(time), "name": name, "print": fingerprint, "time": time, "order": time}
    return stamp | ({"did": "answer", "state": state} if state else {"did": "help"}) | fields


def saved(*events):
    record = {"format": "svmbook-record", "version": 2, "events": events, "documents": []}
    return json.dumps(record).encode()


def saved_as_released(entries):
    return json.dumps({"format": "svmbook-record", "version": 1, "entries": entries}).encode()
