"""What a figure gives to the notebook that shows it."""

import sys
from typing import Any

import ipywidgets

# Marks a box whose controls go to full screen with its drawing. See web/jupyter/full-screen.js.
WITH_CONTROLS = "cutline-with-controls"


def _can_show_widgets() -> bool:
    """Colab, which has ipywidgets 7, cannot draw an anywidget that is inside a box."""
    return not ipywidgets.__version__.startswith("7.") and "google.colab" not in sys.modules


class FigureBox(ipywidgets.VBox):
    """A box that is also HTML, for a page with no kernel or a notebook that cannot show it."""

    # ipywidgets 7 has a method of this name, which IPython would call in place of the one below.
    _ipython_display_ = None

    def _fragment(self) -> str:
        """The drawing, for a page that has loaded any library that it needs."""
        raise NotImplementedError

    def _whole_fragment(self) -> str:
        """The drawing with its library."""
        return self._fragment()

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        if _can_show_widgets():
            return {**super()._repr_mimebundle_(**kwargs), "text/html": self._fragment()}
        # Colab puts each output in a frame of its own, so outputs cannot share a library.
        return {"text/plain": repr(self), "text/html": self._whole_fragment()}
