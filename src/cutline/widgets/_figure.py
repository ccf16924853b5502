"""The base of every figure: Python makes a table, and a script draws it."""

from collections.abc import Sequence
from typing import Any

from anywidget import AnyWidget
from ipywidgets import Widget, widget_serialization
from traitlets import Dict, Instance, Int, Unicode

from cutline import _html
from cutline._html import Spec
from cutline.widgets._display import FigureBox


class Drawing(Widget):
    """All that Python may change in a figure. `position` is the row on show, if a slider is linked.

    These are not traits of the `View`, because anywidget drops every update to a widget that took
    more than two seconds to load.
    """

    library = Unicode().tag(sync=True)
    spec: "Dict[str, Any]" = Dict().tag(sync=True)
    position = Int().tag(sync=True)


class View(AnyWidget):
    """The script that shows a `Drawing` in Jupyter. It never changes."""

    _esm = Unicode().tag(sync=True)
    sheet = Unicode().tag(sync=True)
    drawing = Instance(Drawing).tag(sync=True, **widget_serialization)


class Figure(FigureBox):
    """Draws `spec` with the function `draw` of web/figures/<script>.js.

    Jupyter shows the widget, with `controls` above it. A page with no kernel shows the same
    drawing as HTML, in which the script supplies its own controls.
    """

    def __init__(self, script: str, spec: Spec, controls: Sequence[Widget] = ()) -> None:
        self._script = script
        self._drawing = Drawing(spec=spec)
        self._view = View(
            _esm=_html.render("widget.js", name=script),
            sheet=_html.built("widget.css") + _html.built(f"{script}.css"),
            drawing=self._drawing,
        )
        super().__init__([*controls, self._view])

    def _page_spec(self) -> Spec:
        return self._drawing.spec

    def _fragment(self) -> str:
        return _html.fragment(self._script, self._page_spec())

    def _whole_fragment(self) -> str:
        library = f"<script>{self._drawing.library}</script>" if self._drawing.library else ""
        return library + self._fragment()

    def to_html(self) -> str:
        """A whole page that needs no kernel, network or other file."""
        return _html.page(self._drawing.spec["title"], self._whole_fragment())

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._drawing.spec['title']}>"
