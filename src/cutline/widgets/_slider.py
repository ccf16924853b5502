"""A figure that a notebook describes, with a few charts for each setting of its controls."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from cutline._specs.scenes import scenes_spec
from cutline.widgets._figure import Figure


class SliderExplorer(Figure):
    """A figure of your own. It is drawn in advance for every setting, so it needs no kernel.

    `controls` maps each control's name to its values: numbers make a slider, and texts a row of
    buttons. `start` gives their first values. `draw(sketch, *values)` returns a sentence that says
    what is on show, and adds the same panels for every setting with these:

    - `sketch.chart(title, x=name, y=name, x_ticks=..., y_ticks=...)` starts a chart, which runs
      from its first tick to its last. Ticks are numbers, or a mapping from numbers to labels.
    - `sketch.line(x, y, name)` and `sketch.dots(x, y, name)` add to that chart. Without a name, a
      line is a faint guide and a dot marks the current place.
    - `sketch.bars(title, {name: value}, most=1, digits=3)` is a panel of labelled bars.

    >>> def draw(sketch, power):
    ...     sketch.chart("A curve", x="x", y="y")
    ...     sketch.line([0, 0.5, 1], [0, 0.5**power, 1], "x to the power")
    ...     return f"The middle is at {0.5**power}."
    >>> SliderExplorer("Powers", draw, {"Power": [1, 2, 3]}, start=[2])
    <SliderExplorer: Powers>
    """

    def __init__(
        self,
        title: str,
        draw: Callable[..., str],
        controls: Mapping[str, Sequence[Any]],
        *,
        start: Sequence[Any] | None = None,
    ) -> None:
        super().__init__("scenes", scenes_spec(title, draw, controls, start))
