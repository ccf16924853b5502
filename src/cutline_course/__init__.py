"""The tools behind the `cutline` command: they build a course, hand it out and grade it.

This package is private. Use the command, since any name in here may change.
"""


class CourseError(Exception):
    """Something that the user can put right. The message says how."""
