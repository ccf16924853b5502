"""Who handed in what, whichever system it came from."""

import re
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath


@dataclass(frozen=True)
class Student:
    name: str
    id: str = ""  # The LMS's. Two students of one name differ in it.

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.id not in ("", self.name) else self.name

    @property
    def page(self) -> str:
        """The file name of their feedback. A name with no id is already a folder's."""
        safe = re.sub(r'[\\/:*?"<>|\x00-\x1f]', "_", str(self))[-80:] if self.id else self.name
        return f"{safe}.html"


@dataclass(frozen=True)
class HandedIn:
    """One file. `name` is the student's own for it, and leads through any zip that held it."""

    name: PurePosixPath
    path: Path
    attempt: str = ""  # Later attempts sort last.
    late: bool = False


@dataclass
class Submission:
    student: Student
    files: list[HandedIn] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    reply_as: str = ""  # The name under which the LMS takes a page of feedback.
    title: str = ""  # What the LMS calls the assignment, if its download says.

    def beside(self, notebook: HandedIn) -> list[HandedIn]:
        """The modules and data that came with a notebook."""
        return [f for f in self.files if f.attempt == notebook.attempt and not is_notebook(f)]


def is_notebook(file: HandedIn) -> bool:
    return ".ipynb" in file.name.name.lower() and file.name.suffix.lower() != ".zip"


def files_under(folder: Path) -> list[PurePosixPath]:
    """Their paths from the folder, less what editors and systems leave behind."""
    litter = re.compile(r"\..*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini")
    names = (PurePosixPath(*p.relative_to(folder).parts) for p in folder.rglob("*") if p.is_file())
    return sorted(name for name in names if not any(map(litter.fullmatch, name.parts)))
