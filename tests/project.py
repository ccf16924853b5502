"""Where the project's files are."""

from pathlib import Path

ROOT = Path(__file__).parents[1]
CHAPTERS = sorted((ROOT / "notebooks").glob("*.ipynb"))
MASTERS = sorted((ROOT / "notebooks" / "exercises").glob("*.ipynb"))


def stem(path):
    return path.stem
