"""Assertions of what chapter 18 says."""

import numpy as np
from sklearn.svm import LinearSVC

from svmlib import CoordinateDescent, gram_matrix

from .labs import cosines, how_many, landmark_trial, optimum, race, values
from .lesson import (
    X_moons,
    accuracy_with,
    errors,
    exact,
    fourier,
    fresh,
    leads,
    machines,
    marks,
    nystrom_map,
    pencil,
    progress,
    reached,
    same,
    state,
    streamed,
    waves,
    y_moons,
)

# %% why_the_kernel_machine_stops
supports, accuracies = np.array(list(exact.values())).T
assert np.all(np.diff(accuracies) > 0) and np.all(supports[1:] > 3 * supports[:-1])
assert 7000 < supports[-1] < 7200 and round(accuracies[-1], 2) == 0.88


# %% solver_race
theirs, primal, dual = (np.array(value) - optimum.primal for value in values.values())
assert np.diff([state.dual for state in race.history_]).min() > -1e-9
assert np.diff(theirs).max() > 0 and np.diff(primal).max() > 0 and 0 < 5 * primal[-1] < theirs[-1]


# %% cosines
shown = cosines.readout(D=100)
assert float(shown["same prediction"][:-1]) >= 97 and shown["error of K"] > 0.04


# %% landmarks
_, drawn, by_landmarks, _ = landmark_trial(X_moons, y_moons)
assert by_landmarks[how_many(X_moons).index(25)] < 0.018 and np.all(np.diff(by_landmarks) < 0)
psi = nystrom_map(drawn[:5], 0.5)
to_landmarks = gram_matrix(X_moons, drawn[:5], kernel="rbf", gamma=0.5)
assert np.allclose(psi(X_moons) @ psi(drawn[:5]).T, to_landmarks)


# %% accuracy_for_cost
assert abs(marks[3] - exact[16_000][1]) < 0.005 and round(marks[3], 2) == 0.88
assert waves[3] < marks[3] - 0.01 and 0.01 < marks[3] - waves[-1] < 0.03
assert accuracy_with(lambda rows: rows) < 0.55


# %% a_million_rows_and_beyond
assert streamed.t_ > 10**6 and round(progress[100], 2) == 0.89
assert abs(progress[100] - progress[10]) < 0.005 and progress[10] > progress[1]


# %% by_pencil
assert np.allclose(pencil.alpha_, [0.5, 0.25, 0]) and np.allclose(pencil.coef_, [[0.5, -0.5]])
assert np.allclose([state.primal, state.dual], 0.5)


# %% a_few_more_features_will
K = gram_matrix(X_moons, kernel="rbf", gamma=0.5)
for D, error in errors.items():
    assert abs(error / np.sqrt(np.mean(1 - K**2 + K**4 / 2) / D) - 1) < 0.12
assert abs(errors[25] - 0.18) < 0.015


# %% landmarks_are_always_far_better
assert leads[0] > 30 > leads[1] > leads[2] and 2.5 < leads[2] < 3.6 and abs(fourier - 0.1) < 0.015


# %% the_features_are_random_so
assert same > 0.83 and fresh < 0.6


# %% linearsvc_is_a_faster_svc
lines = np.array([np.append(fit.coef_, fit.intercept_) for fit in machines.values()])
assert np.allclose(lines[2], lines[3], atol=2e-3) and np.allclose(lines[0], lines[4], rtol=0.1)
assert max(abs(lines[1:3, 2])) < 0.7 * abs(lines[0, 2]) and abs(lines[1] - lines[2]).max() > 0.1


# %% in_scikit_learn
assert min(reached) > 0.83 and LinearSVC().dual == "auto" and LinearSVC().loss == "squared_hinge"


# %% one_landmark
psi = nystrom_map(drawn[:1], 0.5)
inside = CoordinateDescent(C=1).fit(psi(X_moons), y_moons).predict(psi(X_moons))
outwards = np.argsort(np.linalg.norm(X_moons - drawn[0], axis=1))
assert np.count_nonzero(np.diff(inside[outwards])) == 1
