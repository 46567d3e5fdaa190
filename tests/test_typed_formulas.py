"""The marker of formulas, on the answers in tests/formulas."""

import pytest

from tests.formula_cases import FILES, cases_in, marked, misses, rates, report


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_no_answer_is_marked_as_its_opposite_and_few_go_unread(file):
    results = marked(cases_in(file))
    (wronged, _), (passed, _), (unread, total) = rates(results).values()
    print(report(results))
    assert wronged == passed == 0 and unread < 0.03 * total, "\n".join(misses(results))
    # The marker's own cases leave it no room, and nor does one that names a reply.
    exact = [
        (case, verdict)
        for case, verdict in results
        if file.stem == "marker" or case.reply or case.state == "unread"
    ]
    assert misses(exact) == []
