"""Show a Bokeh plot with no network."""

from pathlib import Path
from typing import TYPE_CHECKING

from cutline.widgets._figure import Figure

if TYPE_CHECKING:
    from bokeh.models import Plot


LARGER_TEXT = {
    "Axis": {"axis_label_text_font_size": "20px", "major_label_text_font_size": "16px"},
    "BaseColorBar": {"title_text_font_size": "20px", "major_label_text_font_size": "16px"},
}


def _bokeh_js() -> Path:
    """The core of BokehJS, in the installed package."""
    import bokeh

    return Path(bokeh.__file__).parent / "server" / "static" / "js" / "bokeh.min.js"


class BokehFigure(Figure):
    """A Bokeh plot, drawn with the installed BokehJS where `bokeh.io.show` would fetch it.

    `description` says what the plot shows, for readers who cannot see it.
    """

    def __init__(self, plot: "Plot", description: str) -> None:
        from bokeh.embed import json_item
        from bokeh.themes import Theme

        item = json_item(plot, theme=Theme(json={"attrs": LARGER_TEXT}))
        super().__init__("bokeh", {"title": str(description), "item": item})
        self._drawing.library = _bokeh_js().read_text("utf-8")
