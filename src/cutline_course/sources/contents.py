"""What a course's _toc.yml lists, and what its _config.yml chooses."""

import glob
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from cutline_course import CourseError

EXERCISES = "notebooks/exercises/"
RUNNING = "book/running"  # The page that says how to run the notebooks. Every site has it.

# The whole of _toc.yml, or a part or a page in it: {"file": "book/welcome"}.
TocEntry = dict[str, Any]


@dataclass(frozen=True)
class Contents:
    """A course's pages, in order, and its settings."""

    course: Path
    pages: list[str]  # Each is a path within the course, with no extension.
    numbers: dict[str, int]  # Of the numbered pages, as the sidebar shows them.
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
        return address.rstrip("/") + "/" if address else ""

    def notebook(self, page: str) -> Path:
        return self.course / f"{page}.ipynb"

    def runs(self, page: str) -> bool:
        """Whether _config.yml lets the build run this page's code."""
        mode = self.setting("execute", "execute_notebooks", default="auto")
        is_off = mode in (False, "off")  # YAML reads a bare off as False.
        excluded = self.setting("execute", "exclude_patterns") or []
        return not is_off and not any(self.notebook(page).match(pattern) for pattern in excluded)

    def setting(self, *keys: str, default: Any = None) -> Any:
        """A value in _config.yml, by the keys that lead to it: `setting("html", "baseurl")`."""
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
    """Read a course's _toc.yml and _config.yml. With no _toc.yml, its pages are its masters."""
    toc = _read_yaml(course / "_toc.yml") or {"glob": f"{EXERCISES}*"}
    has_number = dict(_pages_from(toc, course, numbered=False))
    pages = list(has_number)
    for page in pages:
        if not any(course.glob(f"{glob.escape(page)}.*")):
            raise CourseError(f"_toc.yml lists {page}, but there is no such file. Is it misspelt?")
    numbered = [page for page in pages if has_number[page]]
    numbers = {page: number for number, page in enumerate(numbered, 1)}
    return Contents(course, pages, numbers, _read_yaml(course / "_config.yml"))


def _read_yaml(path: Path) -> dict[str, Any]:
    """The file's names and values. A file that is missing or empty has none."""
    if not path.exists():
        return {}
    try:
        found = yaml.safe_load(path.read_bytes())
    except yaml.YAMLError as error:
        raise CourseError(
            f"{path.name} is not valid YAML. Check its indents, and put quotes around text that "
            f"has a colon.\n{str(error).replace('<byte string>', path.name)}"
        ) from None
    if found is None:
        return {}
    if not isinstance(found, dict):
        raise CourseError(f"{path.name} must hold lines of the form `name: value`.")
    return found


def _pages_from(entry: TocEntry, course: Path, numbered: bool) -> Iterator[tuple[str, bool]]:
    """Each page at or below this entry, and whether it has a number of its own."""
    for file in _files_named(entry, course):
        yield file.removesuffix(".ipynb").removesuffix(".md"), numbered
    children_are_numbered = _numbers_its_children(entry, inherited=numbered)
    for child in _children(entry):
        yield from _pages_from(child, course, children_are_numbered)


def _files_named(entry: TocEntry, course: Path) -> list[str]:
    """The files that the entry itself names. A part names none."""
    if "glob" in entry:
        pattern = entry["glob"]
        found = [*course.glob(f"{pattern}.ipynb"), *course.glob(f"{pattern}.md")]
        return sorted(path.relative_to(course).as_posix() for path in found)
    file = entry.get("root") or entry.get("file")
    return [str(file)] if file else []


def _numbers_its_children(entry: TocEntry, inherited: bool) -> bool:
    """Whether the pages directly below this entry are numbered as chapters."""
    if "file" in entry:
        return False  # They are a chapter's sections.
    for settings in (entry, entry.get("options"), entry.get("defaults")):
        if settings and "numbered" in settings:
            return bool(settings["numbered"])
    return inherited


def _children(entry: TocEntry) -> list[TocEntry]:
    """The entries in any list of this one's, be it `parts`, `chapters` or `sections`."""
    children = []
    for value in entry.values():
        if isinstance(value, list):
            children += [child for child in value if isinstance(child, dict)]
    return children
