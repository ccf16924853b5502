"""The tools behind the `cutline` command: they build a course, hand it out and grade it.

This package is private. Use the command, since any name in here may change.
"""

import sys

# nbformat loads this through jsonschema, to check a kind of address that no notebook holds. It is
# optional there, and it takes two seconds to import, which every command would wait for.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


class CourseError(Exception):
    """Something that the user can put right. The message says how."""
