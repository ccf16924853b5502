"""What a course's _toc.yml lists, and what its _config.yml chooses."""

import glob
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from cutline_course import CourseError

EXERCISES = "notebooks/exercises/"


@dataclass(frozen=True)
class Contents:
    """A page is named by its path within the course, with no extension."""

    course: Path
    pages: list[str]
    numbers: dict[str, int]  # As the sidebar shows them.
    config: dict[str, Any]

    @property
    def chapters(self) -> list[str]:
        return [page for page in self.pages if is_chapter(self.course, page)]

    @property
    def masters(self) -> list[str]:
        return [page for page in self.pages if is_master(self.course, page)]

    @property
    def address(self) -> str:
        """Where the site is published, ending in a slash. Empty if the course does not say."""
        address = str(self.setting("html", "baseurl") or "")
        return address and f"{address.rstrip('/')}/"

    def notebook(self, page: str) -> Path:
        return self.course / f"{page}.ipynb"

    def setting(self, *keys: str, default: Any = None) -> Any:
        value: Any = self.config
        for key in keys:
            if not isinstance(value, dict) or key not in value:
                return default
            value = value[key]
        return value


def is_chapter(course: Path, page: str) -> bool:
    return Path(page).parent.name == "notebooks" and (course / f"{page}.ipynb").is_file()


def is_master(course: Path, page: str) -> bool:
    return page.startswith(EXERCISES) and (course / f"{page}.ipynb").is_file()


def read_contents(course: Path) -> Contents:
    """A folder with no _toc.yml lists all its masters."""
    toc = _read_yaml(course / "_toc.yml") or {"glob": f"{EXERCISES}*"}
    entries = dict(_entries(course, toc, numbered=False))
    for page in entries:
        if not any(course.glob(f"{glob.escape(page)}.*")):
            raise CourseError(f"_toc.yml lists {page}, but there is no such file. Is it misspelt?")
    numbered = [page for page, has_number in entries.items() if has_number]
    numbers = {page: number for number, page in enumerate(numbered, 1)}
    return Contents(course, list(entries), numbers, _read_yaml(course / "_config.yml"))


def _read_yaml(path: Path) -> dict[str, Any]:
    try:
        found = yaml.safe_load(path.read_bytes()) if path.exists() else None
    except yaml.YAMLError as error:
        raise CourseError(
            f"{path.name} is not valid YAML. Check its indents, and put quotes around text that "
            f"has a colon.\n{str(error).replace('<byte string>', path.name)}"
        ) from None
    if not isinstance(found, dict | None):
        raise CourseError(f"{path.name} must hold lines of the form `name: value`.")
    return found or {}


def _entries(course: Path, entry: dict[str, Any], numbered: bool) -> Iterator[tuple[str, bool]]:
    """Each page at or below this entry, and whether it has a number of its own."""
    name = entry.get("root") or entry.get("file")
    names = [name] if name else []
    if "glob" in entry:
        found = [p for kind in ("ipynb", "md") for p in course.glob(f"{entry['glob']}.{kind}")]
        names = sorted(path.relative_to(course).as_posix() for path in found)
    for name in names:
        yield str(name).removesuffix(".ipynb").removesuffix(".md"), numbered
    for options in (entry.get("defaults"), entry.get("options"), entry):
        numbered = bool((options or {}).get("numbered", numbered))
    for children in entry.values():
        for child in children if isinstance(children, list) else []:
            if isinstance(child, dict):
                yield from _entries(course, child, numbered and "file" not in entry)
