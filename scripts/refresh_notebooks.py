"""Run notebooks and store their outputs, less what is bulky or differs from run to run.

python scripts/refresh_notebooks.py [NOTEBOOK ...]
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat
from nbclient import NotebookClient

WIDGET = "application/vnd.jupyter.widget-view+json"


def refresh(path: Path) -> Path:
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if WIDGET in output.get("data", {}):
                output.data = {"text/plain": output.data["text/plain"]}
    nbformat.write(notebook, path)
    return path


if __name__ == "__main__":
    every = (Path(__file__).parents[1] / "notebooks").rglob("[0-9]*.ipynb")
    paths = list(map(Path, sys.argv[1:])) or [p for p in every if p.parent.name[0] != "."]
    with ProcessPoolExecutor() as pool:
        for path in pool.map(refresh, sorted(paths)):
            print("Refreshed", path.name)
