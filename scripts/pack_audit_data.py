"""Make the files that the audits of chapters 13 and 15 read, from the packaged data.

    python scripts/pack_audit_data.py

An exercise page has NumPy, but neither pandas nor `cutline.datasets`.
"""

import shutil
from pathlib import Path

import numpy as np

from cutline import datasets

PACKAGED = Path(datasets.__file__).parent
TARGET = Path(__file__).parents[1] / "notebooks" / "exercises"
FLIGHT_COLUMNS = {
    "month": "<i4",
    "day": "<i4",
    "hour": "<i4",
    "carrier": "<U2",
    "origin": "<U3",
    "dest": "<U3",
    "dep_delay": "<i4",
    "arr_delay": "<i4",
}


def pack_flights() -> None:
    table = datasets.load_flights()
    table["hour"] = table["sched_dep_time"] // 100
    rows = table[list(FLIGHT_COLUMNS)].itertuples(index=False, name=None)
    flights = np.array(list(rows), dtype=list(FLIGHT_COLUMNS.items()))
    np.savez_compressed(TARGET / "flights.npz", flights=flights)


if __name__ == "__main__":
    pack_flights()
    shutil.copyfile(PACKAGED / "compas_counts.csv", TARGET / "compas_counts.csv")
