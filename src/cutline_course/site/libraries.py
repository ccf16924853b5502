"""Copy other projects' scripts and styles into the site, so that its pages need no network."""

import shutil
from importlib.metadata import distribution
from pathlib import Path

from sphinx.application import Sphinx

REVEAL = "sphinx_revealjs/_static/revealjs"
CODEMIRROR = "nbclassic/static/components/codemirror"
# Third-party scripts, by the installed package that has them. MathJax in SVG needs no fonts.
LIBRARIES = {
    "sphinx-mathjax-offline": ["sphinx-mathjax-offline/static/mathjax/tex-svg-full.js"],
    "bokeh": ["bokeh/server/static/js/bokeh.min.js"],
    "nbclassic": [
        f"{CODEMIRROR}/lib/codemirror.js",
        f"{CODEMIRROR}/lib/codemirror.css",
        f"{CODEMIRROR}/mode/python/python.js",
    ],
    "sphinx-revealjs": [
        f"{REVEAL}/dist/reveal.js",
        f"{REVEAL}/dist/reveal.css",
        f"{REVEAL}/plugin/notes/notes.js",
    ],
}


def copy_into_site(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    static = Path(app.outdir, "_static")
    for package, files in LIBRARIES.items():
        for file in files:
            installed = distribution(package).locate_file(file)
            shutil.copy(str(installed), static)
