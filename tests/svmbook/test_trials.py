import numpy as np
import pytest

from svmbook import trials


def margins(X, y):
    return y * X.sum(axis=1)


def complaint(answer, reference=margins, inputs=trials.rows):
    with pytest.raises(AssertionError) as caught:
        trials.compare(answer, reference, inputs, "A hint.")
    return str(caught.value)


@pytest.mark.parametrize(
    "answer",
    [
        lambda X, y: [sum(row) * label for row, label in zip(X, y, strict=True)],
        lambda X, y: (sum(row) * label for row, label in zip(X, y, strict=True)),
        lambda X, y: X.sum(axis=1) * y + 1e-15j,
        lambda X, y: tuple(X[:, ::-1].sum(axis=1) / y),
        lambda X, y: np.where(y == 0, 1 / (0 * y), np.multiply(X.T, y).sum(axis=0)),
    ],
)
def test_a_right_answer_passes_in_any_style(answer):
    trials.compare(answer, margins, trials.rows)


def test_a_changed_input_is_named_unless_the_contract_allows_it():
    def wipe(X, y):
        X[:] = 0
        return X[:, 0]

    assert complaint(trials.contract(wipe)).startswith("Your function changes `X`")
    assert complaint(trials.contract(wipe, may_change=[1])).startswith("Your function changes `X`")
    # Even then it cannot make the reference agree.
    assert complaint(trials.contract(wipe, may_change=[0])).startswith("A hint.")
    with pytest.raises(AssertionError, match="changes `pairs`"):
        trials.attempt(trials.contract(lambda n, pairs: pairs.pop()), np.nan, [(0, 1)])
    odd = np.nan, np.array([np.nan]), np.array(["a"]), {"a": [1]}, len
    trials.attempt(trials.contract(lambda *all: 1), *odd)


def test_rows_have_twins_only_when_ties_are_asked_for():
    for ties in (False, True):
        tables = [trials.rows(np.random.default_rng(seed), 4, ties)[0] for seed in range(40)]
        assert any(len(np.unique(X, axis=0)) < len(X) for X in tables) == ties


def test_with_no_contract_an_update_in_place_is_right():
    trials.expect(lambda w: np.add(w, 1, out=w), (np.zeros(2),), [1, 1], "Add one.")


@pytest.mark.parametrize(
    ("kind", "fit", "unfit"),
    [
        (int, [1, np.int32(1), np.array(1)], [1.0, True, np.True_, (1,), np.array([1])]),
        (float, [1, 0.5, np.float32(1), np.array(0.5)], [[0.5], np.ones(1), "1", 1j]),
        (np.ndarray, [np.eye(2), np.arange(2)], [[1.0], iter([1]), np.ones(1, object), 1.0]),
        (
            (int, int),
            [(0, 1), [0, 1], np.arange(2)],
            [0, (0, 1, 2), (0, 1.0), np.eye(2, 1, 0, int)],
        ),
    ],
)
def test_a_contract_passes_only_what_a_caller_can_use(kind, fit, unfit):
    for result in fit:
        trials.attempt(trials.contract(lambda result=result: result, returns=kind))
    for result in unfit:
        with pytest.raises(AssertionError, match="should be"):
            trials.attempt(trials.contract(lambda result=result: result, returns=kind))


def test_each_part_of_a_result_may_have_its_own_hint():
    for got, said in [((0, 0), "First"), ((1, 0), "Second"), ((1,), "should be 2 values")]:
        with pytest.raises(AssertionError, match=said):
            trials.expect(lambda got=got: got, (), (1, 2), ("First", "Second"))


def test_tables_have_twins_of_either_label_and_rows_of_zeros():
    def one_label_a_place(X, y):
        labels = dict(zip(map(tuple, X), y, strict=True))
        return np.array([labels[tuple(row)] for row in X]) * X.sum(axis=1)

    assert complaint(one_label_a_place).startswith("A hint.")
    assert complaint(lambda X, y: margins(X, y) * X.any(axis=1) / X.any(axis=1))


def test_the_failure_shown_is_a_smallest_one_under_the_students_own_names(capsys):
    def wrong(table, labels):
        print("rows:", len(table))
        return margins(table, labels) + (len(table) >= 5)

    said = complaint(wrong)
    assert capsys.readouterr().out == "rows: 5\n"
    assert all(part in said for part in ("expected: [", "returned: [", "table = [[", "labels = ["))
    assert complaint(wrong) == said


@pytest.mark.parametrize(
    ("answer", "sentence"),
    [
        (lambda X, y: None, "Is a `return` missing?"),
        (lambda X, y: y[:, None], "should be an array of shape (3,), but it is an array of shape"),
        (lambda X, y: 1.0, "but it is one number"),
        (lambda X, y: "three", "but it is a value of type str"),
        (lambda X, y: [X, y], "but it is a value of type list"),
        (lambda X: X, "must take 2 argument(s)"),
    ],
)
def test_a_result_of_the_wrong_form_gets_a_sentence(answer, sentence):
    assert sentence in complaint(answer).splitlines()[0]


def test_a_tuple_is_compared_part_by_part():
    def both(X, y):
        return X[0], y[0]

    trials.compare(lambda X, y: [list(X[0]), float(y[0])], both, trials.rows)
    assert "should be 2 values" in complaint(lambda X, y: X[0, 0], both)
    assert "Value 2 of the result should be one number" in complaint(lambda X, y: (X[1], y), both)
    assert complaint(lambda X, y: (X[0], np.nan), both).startswith("A hint.")


def test_the_students_own_error_is_kept_and_given_the_input():
    with pytest.raises(IndexError) as caught:
        trials.compare(lambda X, y: X[99], margins, trials.rows)
    assert caught.value.__notes__[0].startswith("The input was\n  X = [[")


def test_a_known_slip_gets_its_own_hint():
    for answer, hint in ((lambda x: -x, "Sign."), (lambda x: x + 1, "General.")):
        with pytest.raises(AssertionError, match=hint):
            trials.expect(answer, (2,), 2, "General.", slips={"Sign.": -2})


def test_an_attempt_returns_arrays_of_the_form_asked_for():
    w, b = trials.attempt(lambda: ([1, 2], [3]), like=(np.zeros(2), 0.0))
    assert (w.shape, b.shape) == ((2,), ())
    with pytest.raises(AssertionError, match="should be 2 values"):
        trials.attempt(lambda: 1, like=(np.zeros(2), 0.0))


def test_a_check_that_skips_every_input_is_refused():
    with pytest.raises(ValueError, match="skips"):
        trials.compare(margins, margins, lambda rng, size: None)
