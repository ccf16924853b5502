"""Gradescope's export: a folder a submission, and one file that says whose each is."""

import re
from collections import Counter
from pathlib import Path, PurePosixPath

import yaml

from cutline_course import CourseError
from cutline_course.grading.lms import Lms
from cutline_course.grading.submissions import HandedIn, Student, Submission

METADATA = "submission_metadata.yml"


def read(folder: Path, names: list[PurePosixPath]) -> list[Submission]:
    """Each member of a group gets its files."""
    found: dict[str, Submission] = {}
    try:
        # This loader keeps every value as text, and so an id's leading zeros.
        entries = yaml.load((folder / METADATA).read_bytes(), yaml.BaseLoader)
        people = [one for entry in entries.values() for one in entry.get(":submitters") or []]
        sids = Counter(sid for sid, _ in {(one.get(":sid"), one.get(":email")) for one in people})
        for place, entry in entries.items():
            own = [name.relative_to(place) for name in names if name.parts[:-1][:1] == (place,)]
            attempt = f"{entry.get(':created_at', '')} {place}".strip()
            for person in entry.get(":submitters") or [{}]:
                sid = person.get(":sid")  # Several people may have N/A, or the same slip.
                key = (sids[sid] == 1 and sid) or person.get(":email") or place
                student = Student(person.get(":name") or place, key)
                files = found.setdefault(key, Submission(student)).files
                files += [HandedIn(name, folder / place / name, attempt) for name in own]
    except (yaml.YAMLError, AttributeError):
        raise CourseError(f"{METADATA} is damaged. Export the submissions again.") from None
    return list(found.values())


GRADESCOPE = Lms("Gradescope", re.compile(f"{re.escape(METADATA)}$"), read)
