"""The `cutline` command, whose code is in the package `cutline_course`."""

from cutline_course.cli import main

__all__ = ["main"]
