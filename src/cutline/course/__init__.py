"""The tools behind the `cutline` command. They are not a Python API."""


class CourseError(Exception):
    """Something that the user can put right. The message says how."""
