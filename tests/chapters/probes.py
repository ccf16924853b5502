"""Hidden cells that note what a chapter computes as the site is built, so no test reruns it."""

import pickle
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from chapters.quoted import COMMENT

HIDDEN = {"tags": ["remove-cell"], "slideshow": {"slide_type": "skip"}}


@dataclass
class Notes:
    values: list = field(default_factory=list)  # Of each comment in the prose.
    explorers: list = field(default_factory=list)  # (is positive, scores) of each one made.

    def save(self, chapter):
        Path(chapter).with_suffix(".notes").write_bytes(pickle.dumps(self))


def load(chapter):
    return pickle.loads(chapter.with_suffix(".notes").read_bytes())


def evaluate(expressions, names):
    """A comment's numbers, or its error as text."""
    try:
        return [float(value) for value in eval(f"[{expressions}]", names)]
    except Exception as error:
        return repr(error)


def start():
    from cutline import ThresholdExplorer

    notes, make = Notes(), ThresholdExplorer.__init__

    def noted(self, y_true, y_score, pos_label=None, *rest, **options):
        positive = np.asarray(y_true) == (1 if pos_label is None else pos_label)
        notes.explorers.append((positive, np.asarray(y_score)))
        make(self, y_true, y_score, pos_label, *rest, **options)

    ThresholdExplorer.__init__ = noted
    return notes


def insert(chapter):
    """Put a cell after each comment in the prose, and one at either end."""
    import nbformat

    def hidden(source):
        return nbformat.v4.new_code_cell(source, metadata=HIDDEN)

    notebook = nbformat.read(chapter, 4)
    tests = str(Path(__file__).parents[1])
    cells = [
        hidden(
            f"__import__('sys').path.append({tests!r})\n"
            "from chapters import probes as _probes\n_notes = _probes.start()"
        )
    ]
    for cell in notebook.cells:
        cells.append(cell)
        for match in COMMENT.finditer(cell.source if cell.cell_type == "markdown" else ""):
            cells.append(hidden(f"_notes.values.append(_probes.evaluate({match[2]!r}, globals()))"))
    notebook.cells = [*cells, hidden(f"_notes.save({str(chapter)!r})")]
    nbformat.write(notebook, chapter)
