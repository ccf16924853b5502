"""The few notebooks that between them show every kind of thing, for checks too slow to run on all.

A new figure, or the first notebook with a new kind of cell, joins them by itself.
"""

from project import CHAPTERS, MASTERS

from cutline import exercises, widgets

FIGURES = [f"{name}(" for name in widgets.__all__]
OUTPUTS = ["image/png", "<table"]
TASKS = [f"{name}(" for name in exercises.__all__]
WRITTEN_ANSWER = '"grade": true'


def first_with_each(signs, notebooks):
    """The notebooks in which one of these pieces of text appears for the first time."""
    unseen, chosen = set(signs), []
    for path in notebooks:
        text = path.read_text("utf-8")
        if new := {sign for sign in unseen if sign in text}:
            chosen.append(path)
            unseen -= new
    return chosen


SHOWCASE_CHAPTERS = first_with_each(FIGURES + OUTPUTS, CHAPTERS)
SHOWCASE_MASTERS = first_with_each([*TASKS, WRITTEN_ANSWER], MASTERS)
