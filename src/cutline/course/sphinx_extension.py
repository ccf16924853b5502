"""The Sphinx extension that a course's _config.yml lists."""

from cutline_course.site.extension import setup

__all__ = ["setup"]
