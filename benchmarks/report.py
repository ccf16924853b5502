"""`cutline report` beside pandas and scikit-learn, as whole processes. Needs Linux."""

import os
import subprocess
import sys
import tempfile
import time
from itertools import product
from pathlib import Path

WRITE = """import sys, numpy as np, pandas as pd
random = np.random.default_rng(0)
y = (random.random(int(sys.argv[2])) < 0.3).astype(int)
table = pd.DataFrame({"label": y, "score": random.beta(1 + y, 2)})
if sys.argv[3:]:
    table["site"] = np.array([f"site {n}" for n in range(10)])[random.integers(10, size=len(y))]
table.to_csv(sys.argv[1], index=False)"""
PEER = """import sys, pandas as pd
from sklearn.metrics import roc_auc_score, roc_curve
table = pd.read_csv(sys.argv[1])
roc_curve(table.label, table.score), roc_auc_score(table.label, table.score)"""


def run(*command):
    """Seconds, and peak megabytes."""
    start = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    assert status == 0
    return time.perf_counter() - start, usage.ru_maxrss / 1000


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        file, page = Path(scratch, "predictions.csv"), Path(scratch, "report.html")
        for (rows, rounds), group in product([(10**6, 3), (10**7, 1)], [[], ["--group", "site"]]):
            run(sys.executable, "-c", WRITE, file, str(rows), *group)
            report = (Path(sys.executable).with_name("cutline"), "report", file, "-o", page, *group)
            turns = [(run(*report), run(sys.executable, "-c", PEER, file)) for _ in range(rounds)]
            (ours, memory), (peer, _) = map(min, zip(*turns, strict=True))
            print(
                f"{rows:,} rows{' in ten groups' * bool(group)}: "
                f"{ours:.1f} s, {ours / peer:.2f} of the peer's {peer:.1f} s; "
                f"{memory:.0f} MB; page {page.stat().st_size / 1000:.0f} kB"
            )
