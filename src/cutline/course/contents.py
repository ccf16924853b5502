"""What a course's _toc.yml lists, and in what order."""

from pathlib import Path

EXERCISES = "notebooks/exercises/"


def is_chapter(course: Path, page: str) -> bool:
    return Path(page).parent.name == "notebooks" and (course / f"{page}.ipynb").is_file()
