"""Which model is better?"""

import numpy as np
from exercises.peers import peer
from exercises.random_cases import maker
from scipy import stats
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import PredefinedSplit


@peer
def mcnemar_verdict(first, second, limit):
    gaps = np.subtract(first, second)
    if not gaps.any() or stats.binomtest(sum(gaps > 0), sum(gaps != 0)).pvalue > limit - 1e-12:
        return "cannot tell"
    return "first" if gaps.mean() > 0 else "second"


@maker("mcnemar_verdict")
def two_records(random):
    size = random.randint(1, 20)
    skills = random.random(), random.random()
    records = [[int(random.random() < skill) for _ in range(size)] for skill in skills]
    return *records, random.choice([0.01, 0.05, 0.1, 0.125])  # A p-value can be exactly 0.125.


@peer
def accuracy_of_choosing(right, folds):
    table = np.array(right)
    splits = PredefinedSplit(np.arange(table.shape[1]) % folds).split()
    held_out = [table[table[:, rest].sum(axis=1).argmax(), fold] for rest, fold in splits]
    return np.concatenate(held_out).mean()


@maker("accuracy_of_choosing")
def several_records(random):
    size = random.randint(4, 9)
    records = [random.choices([0, 1], k=size) for _ in range(random.randint(1, 4))]
    return records, random.randint(2, 4)


@peer
def corrected_fold_interval(differences, folds, t):
    error = stats.sem(differences) * np.sqrt(1 + len(differences) / (folds - 1))
    return np.mean(differences) + t * error * np.array([-1, 1])


@maker("corrected_fold_interval")
def fold_differences(random):
    folds = random.randint(2, 5)
    differences = [random.randint(-9, 9) / 100 for _ in range(folds * random.randint(1, 3))]
    return differences, folds, random.choice([2, 2.26, 2.78])


@peer
def gain_from_fourth_measurement(seed):
    """With two classes, least squares finds the discriminant's direction."""
    cells, benign = load_breast_cancer(return_X_y=True)
    order = np.random.default_rng(seed).permutation(569)
    cells, benign = cells[order], benign[order] == 1
    known = benign[:369]

    def counts(*extra):
        own = cells[:, [20, 21, 27, *extra]]
        score = LinearRegression().fit(own[:369], known).predict(own)
        high, low = score[:369][known].mean(), score[:369][~known].mean()
        spread = np.mean((score[:369] - np.where(known, high, low)) ** 2)
        log_odds = (high - low) * (score - (high + low) / 2) / spread
        right = (log_odds + np.log(known.sum() / (~known).sum()) > 0) == benign
        return right[369:].reshape(2, 100).sum(axis=1)

    valid, test = np.transpose([counts(extra) for extra in range(10, 20)])
    return test[valid.argmax()] - counts()[1]


@maker("gain_from_fourth_measurement")
def seed(random):
    return (random.choice([2, 4, 7, 11, 16, 19]),)
