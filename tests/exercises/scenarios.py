"""Answers to chapter 10's four exercises that must get one verdict, wherever they are run."""

from classroom import cell, solved
from project import MASTERS

MASTER = MASTERS[9]
NAMES = ["fold_matrix", "precision_averages", "macro_f1", "hardest_pair"]
RIGHT = {name: cell(solved(MASTER), name).source for name in NAMES}

BY_FOLDING = """def precision_averages(table):
    folds = [fold_matrix(table, n) for n in range(len(table))]
    precision = [tp / (tp + fp) for tp, fn, fp, tn in folds]
    support = [tp + fn for tp, fn, fp, tn in folds]
    return fmean(precision), fmean(precision, support), sum(f[0] for f in folds) / sum(support)"""
CHATTY = """import logging, sys
logging.basicConfig(level=logging.INFO)
quiet = hardest_pair
def hardest_pair(table):
    for n in range(3000):
        print("step", n, table)
    logging.info("nearly done")
    print("done", file=sys.stderr)
    return quiet(table)"""

# The answers that differ from the right ones, and which of the four then pass.
SCENARIOS = {
    "helpers from above": (
        {
            "fold_matrix": f"from statistics import fmean\n{RIGHT['fold_matrix']}",
            "precision_averages": BY_FOLDING,
            "macro_f1": f"{RIGHT['macro_f1']}\nprint(macro_f1(['a stray line']))",
            "hardest_pair": f"{RIGHT['hardest_pair']}\n{CHATTY}",
        },
        [True, True, True, True],
    ),
    "a hidden builtin": (
        {"precision_averages": f"{RIGHT['precision_averages']}\nmax = 3 + 1"},
        [True, True, True, False],
    ),
    "a later line runs away": (
        {"hardest_pair": f"{RIGHT['hardest_pair']}\nwhile True: pass"},
        [True, True, True, True],
    ),
}
