"""Names by which courses and programs know the tools in the package `cutline_course`."""

from cutline_course import CourseError

__all__ = ["CourseError"]
