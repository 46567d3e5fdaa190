"""Assertions of what chapter 17 says."""

import numpy as np

from svmlib import SVC

from .labs import example, grown, lean_accuracy, paths
from .lesson import (
    X_all,
    X_train,
    X_valid,
    accuracy,
    centred,
    counts,
    curved,
    d,
    file,
    fooled,
    frequency,
    honest,
    importance,
    leaky,
    m,
    model,
    moved,
    pencil,
    quick,
    recipe,
    same,
    shared,
    similarities,
    slow,
    small,
    texts,
    tiny,
    top,
    valid,
    words,
    y_train,
    y_valid,
)

# %% from_words_to_rows
assert 100 < m < 1000 and d > max(2 * m, 1000) and X_train.nnz < 0.04 * m * d
assert 0.3 < np.mean(y_valid == 1) < 0.7 and 0.3 < np.mean(y_train == 1) < 0.7
assert words[np.argmax(counts.sum(axis=0))] == "the"
assert np.allclose((X_train * X_train).sum(axis=1), 1)


# %% storing_only_what_is_there
assert small.indptr.tolist() == [0, 2, 2, 4] and file.getvalue().startswith(b"1 2:2 4:1\n")
assert small.data.itemsize + small.indices.itemsize == 12
assert 10**6 * 10**5 * 8 == 800e9 and 10**6 * 100 * 12 == 1.2e9


# %% growing_vocabulary
true, false = grown.values()
assert true[0, -1] > 0.98 and false[0, -1] > 0.98 and np.all(abs(false[1] - 0.5) < 0.17)
assert true[1, -1] > max(0.8, true[1].max() - 0.06, true[1, 0] + 0.1)
assert true[2, -1] > 1.15 * false[2, -1]


# %% why_a_linear_kernel_is
assert np.median(similarities) < 0.05 and model.score(X_valid, y_valid) > 0.8
best_curved = max(fit.score(X_valid, y_valid) for fit in curved.values())
assert best_curved < model.score(X_valid, y_valid) + 0.05


# %% pegasos_at_the_cost_of
assert np.allclose(quick.coef_, slow.coef_) and quick.score(X_valid, y_valid) > 0.8
assert 20 < X_train.nnz / m < 70


# %% heaviest_words
fits = {C: SVC(kernel="linear", C=C, tol=1e-6).fit(X_train, y_train) for C in (0.01, 0.02, 20, 100)}
assert fits[100].score(X_train, y_train) == 1 and fits[100].alpha_.max() < 20
assert np.allclose(fits[20].coef_, fits[100].coef_, atol=1e-3)
assert np.allclose(2 * fits[0.01].coef_, fits[0.02].coef_, atol=1e-4)
assert np.mean(fits[0.01].alpha_ == 0.01) > 0.7 and len(fits[100].support_) > m / 2
assert np.corrcoef(fits[0.01].coef_[0], y_train @ X_train)[0, 1] > 0.85
assert y_valid[valid == example] * model.decision_function(X_all[[example]]) > 0
assert np.count_nonzero(model.coef_) > d / 2


# %% vanishing_weights
in_use = np.count_nonzero(paths, axis=1)
assert in_use[0] == 0 and len(set(in_use)) > 8 and 30 < in_use[-1] < d / 4
assert lean_accuracy[in_use < 70].max() > max(0.7, model.score(X_valid, y_valid) - 0.15)


# %% recursive_feature_elimination
assert accuracy > 0.7


# %% permutation_importance
assert max(importance(j) for j in np.argsort(-np.abs(model.coef_[0]))[:8]) < 0.12


# %% by_pencil
assert np.allclose(pencil.alpha_, 5 / 6) and abs(pencil.intercept_[0]) < 1e-6
assert np.allclose(pencil.coef_[0], np.sqrt(5) / 3 * np.array([0, 1, 1, 1, -1, -1, -1]))
assert round(pencil.decision_function(tiny[4:])[0], 3) == 0.609


# %% always_standardise_the_features
assert np.count_nonzero(centred) > 0.99 * m * d


# %% making_the_features_is_not
assert abs(honest - 0.5) < 0.1 and leaky > honest + 0.1


# %% the_held_out_documents_are
assert fooled > 0.8


# %% the_heaviest_words_are_what
assert set(top) == {"checked", "approved"} and same > 0.85 and moved < same - 0.05


# %% a_small_weight_means_an
assert np.allclose(shared.coef_, 0.5)


# %% in_scikit_learn
assert recipe.score(texts[valid], y_valid) > 0.8
asked = ["the null hypothesis of the test", "the frequency response of the filter"]
assert recipe.predict(asked).tolist() == [1, -1]
assert np.allclose(recipe[0].idf_, 1 + np.log((1 + m) / (1 + frequency)))
