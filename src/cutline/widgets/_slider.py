"""A figure that a notebook describes, with a few charts for each setting of its controls."""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from cutline._html import Spec
from cutline.widgets._figure import Figure

MOST_SETTINGS = 2000
Ticks = Sequence[float] | Mapping[float, str]


def _label(value: Any) -> str:
    return value if isinstance(value, str) else f"{value:,g}"


class Sketch:
    """The panels for one setting of the controls."""

    def __init__(self) -> None:
        self.panels: list[Spec] = []
        self._axes: list[list[float]] = []

    def chart(
        self,
        title: str,
        *,
        x: str,
        y: str,
        x_ticks: Ticks = (0, 0.5, 1),
        y_ticks: Ticks = (0, 0.5, 1),
    ) -> None:
        self._axes = [sorted(x_ticks), sorted(y_ticks)]
        ticks = [
            [
                (
                    float(self._scaled(tick, axis)),
                    given[tick] if isinstance(given, Mapping) else _label(tick),
                )
                for tick in given
            ]
            for axis, given in enumerate([x_ticks, y_ticks])
        ]
        self.panels.append({"title": title, "x": x, "y": y, "ticks": ticks, "series": []})

    def line(self, x: ArrayLike, y: ArrayLike, name: str = "") -> None:
        self._add("line", x, y, name)

    def dots(self, x: ArrayLike, y: ArrayLike, name: str = "") -> None:
        self._add("dots", x, y, name)

    def bars(
        self, title: str, values: Mapping[str, float], *, most: float = 1, digits: int = 3
    ) -> None:
        bars = [
            (name, round(min(max(value / most, 0), 1), 3), f"{value:,.{digits}f}")
            if math.isfinite(value)
            else (name, 0, "undefined")
            for name, value in values.items()
        ]
        self._axes = []
        self.panels.append({"title": title, "bars": bars})

    def _scaled(self, values: ArrayLike, axis: int) -> Any:
        low, high = self._axes[axis][0], self._axes[axis][-1]
        return ((np.asarray(values, float) - low) / (high - low)).round(3)

    def _add(self, kind: str, x: ArrayLike, y: ArrayLike, name: str) -> None:
        if not self._axes:
            raise ValueError(f"Start a chart with sketch.chart(...) before sketch.{kind}(...).")
        points = np.column_stack([self._scaled(x, 0), self._scaled(y, 1)])
        points = points[np.isfinite(points).all(axis=1)]
        if (points < 0).any() or (points > 1).any():
            title = self.panels[-1]["title"]
            raise ValueError(f"Some points lie outside {title!r}. Widen its x_ticks or y_ticks.")
        self.panels[-1]["series"].append({"kind": kind, "name": name, "points": points.tolist()})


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
        options = [list(values) for values in controls.values()]
        if not (options and 0 < math.prod(map(len, options)) <= MOST_SETTINGS):
            raise ValueError(
                f"Give controls that have from 1 to {MOST_SETTINGS:,} settings in all."
            )
        first = [values[0] for values in options] if start is None else list(start)
        if len(first) != len(options) or any(
            v not in o for v, o in zip(first, options, strict=True)
        ):
            raise ValueError("start must list one of each control's values, in order.")
        table = [
            {
                "name": name,
                "labels": list(map(_label, values)),
                "buttons": isinstance(value, str),
                "start": values.index(value),
            }
            for name, values, value in zip(controls, options, first, strict=True)
        ]
        super().__init__(
            "scenes", {"title": str(title), "controls": table, **_scenes(draw, options)}
        )


def _scenes(draw: Callable[..., str], options: list[list[Any]]) -> Spec:
    """A scene for each setting. It names its parts by number, since most are the same in many."""
    parts: dict[str, int] = {}

    def number(part: Spec) -> int:
        return parts.setdefault(json.dumps(part), len(parts))

    scenes = []
    for values in product(*options):
        sentence = draw(sketch := Sketch(), *values)
        if not isinstance(sentence, str):
            raise ValueError("draw must return a sentence, for readers who cannot see the figure.")
        panels = [[*map(number, panel.pop("series", [])), number(panel)] for panel in sketch.panels]
        scenes.append({"sentence": sentence, "panels": panels})
    return {"scenes": scenes, "parts": list(map(json.loads, parts))}
