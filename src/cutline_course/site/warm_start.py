"""Jupyter Book, started early so that its slow imports overlap the running of the chapters.

It builds when it reads a line, and gives up if its input is closed first.
"""

import sys
from importlib import import_module

if __name__ == "__main__":
    for module in ("jupyter_book.sphinx", "myst_nb.sphinx_ext", "cutline_course.site.extension"):
        import_module(module)
    if sys.stdin.readline():
        import_module("jupyter_book.cli.main").main()
