"""`cutline report` beside pandas and scikit-learn. Needs Linux."""

import argparse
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

WRITE_WIDE = """import sys, numpy as np, pandas as pd
file, columns, kind = sys.argv[1], int(sys.argv[2]), sys.argv[3]
random = np.random.default_rng(0)
features = random.normal(size=(200, columns - 2))
if kind == "rounded":
    features = features.round(3)
if kind == "counts":
    features = random.integers(256, size=features.shape)
table = pd.DataFrame(features).add_prefix("feature ")
table = table.assign(label=random.integers(2, size=200), score=random.random(200))
if kind == "text labels":
    table["label"] = table["label"].map({0: "no", 1: "yes"})
if file.endswith(".csv"):
    table.to_csv(file, index=False)
else:
    with pd.ExcelWriter(file) as book:
        table.drop(columns="label").to_excel(book, sheet_name="Features", index=False)
        table.to_excel(book, sheet_name="Predictions", index=False)"""
# Each side runs on a narrow file, to load what it needs. Then it is timed on that and the wide one.
TIME_WIDE = """import sys, time
side, narrow, wide, page = sys.argv[1:]
if side == "cutline":
    from cutline.cli import main
    work = lambda file: main(["report", file, "-o", page])
else:
    import pandas as pd
    work = pd.read_csv if wide.endswith(".csv") else lambda file: pd.read_excel(file, None)
work(narrow)
start = time.perf_counter()
work(narrow)
middle = time.perf_counter()
work(wide)
print(middle - start, time.perf_counter() - middle)"""
WIDE_FILES = [
    ("csv", 2000, "floats"),
    ("csv", 2000, "rounded"),
    ("csv", 2000, "counts"),
    ("csv", 2000, "text labels"),
    ("xlsx", 200, "floats"),
]
CUTLINE = Path(sys.executable).with_name("cutline")


def run(*command):
    """Seconds, and peak megabytes."""
    start = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    assert status == 0
    return time.perf_counter() - start, usage.ru_maxrss / 1000


def long_files(scratch):
    file, page = scratch / "predictions.csv", scratch / "report.html"
    for (rows, rounds), group in product([(10**6, 3), (10**7, 1)], [[], ["--group", "site"]]):
        run(sys.executable, "-c", WRITE, file, str(rows), *group)
        report = (CUTLINE, "report", file, "-o", page, *group)
        turns = [(run(*report), run(sys.executable, "-c", PEER, file)) for _ in range(rounds)]
        (ours, memory), (peer, _) = map(min, zip(*turns, strict=True))
        print(
            f"{rows:,} rows{' in ten groups' * bool(group)}: "
            f"{ours:.1f} s, {ours / peer:.2f} of the peer's {peer:.1f} s; "
            f"{memory:.0f} MB; page {page.stat().st_size / 1000:.0f} kB"
        )


def time_narrow_and_wide(side, narrow, wide, page):
    """Seconds on each file, in a process of its own."""
    command = [sys.executable, "-c", TIME_WIDE, side, narrow, wide, page]
    return list(map(float, subprocess.check_output(command, text=True).split()[-2:]))


def wide_files(scratch, rounds):
    for suffix, columns, kind in WIDE_FILES:
        wide, narrow = scratch / f"wide.{suffix}", scratch / f"narrow.{suffix}"
        run(sys.executable, "-c", WRITE_WIDE, wide, str(columns), kind)
        run(sys.executable, "-c", WRITE_WIDE, narrow, "3", kind)
        files = narrow, wide, scratch / "report.html"
        turns = [
            time_narrow_and_wide("cutline", *files) + time_narrow_and_wide("pandas", *files)
            for _ in range(rounds)
        ]
        our_start, our_time, peer_start, peer_time = map(min, zip(*turns, strict=True))
        ours, peer = our_time - our_start, peer_time - peer_start
        print(
            f"200 rows of {columns:,} columns, {suffix}, {kind}: "
            f"{ours:.2f} s beyond start-up, {ours / peer:.1f} of pandas' {peer:.3f} s"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wide", action="store_true", help="time only the wide files")
    parser.add_argument("--rounds", type=int, default=7, help="for each wide file; the best counts")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if not options.wide:
            long_files(Path(scratch))
        wide_files(Path(scratch), options.rounds)
