"""The site's own templates, and the scripts and styles that `make scripts` builds for it."""

from pathlib import Path

from cutline._html import Templates

STATIC = Path(__file__).with_name("built")
TEMPLATES = Templates("cutline_course.site")
