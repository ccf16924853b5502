"""Labels and scores for the figures."""

import numpy as np

from cutline import datasets

FLOWERS = datasets.load_iris_lecture()
ACTUAL, VOTES = FLOWERS.species == "versicolor", FLOWERS.versicolor_votes_k5 / 5

RANDOM = np.random.default_rng(0)
POSITIVE = RANDOM.random(200) < 0.5
SCORES = RANDOM.normal(POSITIVE * 1.5).round(1)
DIGITS, GUESSES = RANDOM.integers(10, size=(2, 2000))
