"""The panels that a notebook sketches for each setting of its controls."""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from cutline._html import Spec

MOST_SETTINGS = 2000
Ticks = Sequence[float] | Mapping[float, str]


def _label(value: Any) -> str:
    return value if isinstance(value, str) else f"{value:,g}"


def _bar(name: str, value: float, most: float, digits: int) -> tuple[str, float, str]:
    """A bar's name, its length from 0 to 1, and the text beside it."""
    if not math.isfinite(value):
        return name, 0, "undefined"
    length = min(max(value / most, 0), 1)
    return name, round(length, 3), f"{value:,.{digits}f}"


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
        ticks = [self._ticks(x_ticks, axis=0), self._ticks(y_ticks, axis=1)]
        self.panels.append({"title": title, "x": x, "y": y, "ticks": ticks, "series": []})

    def line(self, x: ArrayLike, y: ArrayLike, name: str = "") -> None:
        self._add("line", x, y, name)

    def dots(self, x: ArrayLike, y: ArrayLike, name: str = "") -> None:
        self._add("dots", x, y, name)

    def bars(
        self, title: str, values: Mapping[str, float], *, most: float = 1, digits: int = 3
    ) -> None:
        bars = [_bar(name, value, most, digits) for name, value in values.items()]
        self._axes = []
        self.panels.append({"title": title, "bars": bars})

    def _ticks(self, ticks: Ticks, axis: int) -> list[tuple[float, str]]:
        """Each tick's place along the axis, from 0 to 1, and its label."""
        labels = ticks if isinstance(ticks, Mapping) else {tick: _label(tick) for tick in ticks}
        return [(float(self._scaled(tick, axis)), label) for tick, label in labels.items()]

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


def scenes_spec(
    title: str,
    draw: Callable[..., str],
    controls: Mapping[str, Sequence[Any]],
    start: Sequence[Any] | None,
) -> Spec:
    """The table for scenes.js, with a scene for every setting of the controls."""
    options = [list(values) for values in controls.values()]
    settings = math.prod(map(len, options))
    if not options or not 0 < settings <= MOST_SETTINGS:
        raise ValueError(f"Give controls that have from 1 to {MOST_SETTINGS:,} settings in all.")
    table = [
        {
            "name": name,
            "labels": list(map(_label, values)),
            "buttons": isinstance(first, str),
            "start": values.index(first),
        }
        for name, values, first in zip(controls, options, _firsts(options, start), strict=True)
    ]
    return {"title": str(title), "controls": table, **_scenes(draw, options)}


def _firsts(options: list[list[Any]], start: Sequence[Any] | None) -> list[Any]:
    """The value at which each control starts."""
    if start is None:
        return [values[0] for values in options]
    firsts = list(start)
    on_offer = all(first in values for first, values in zip(firsts, options, strict=False))
    if len(firsts) != len(options) or not on_offer:
        raise ValueError("start must list one of each control's values, in order.")
    return firsts


def _scenes(draw: Callable[..., str], options: list[list[Any]]) -> Spec:
    """A scene for each setting. It names its parts by number, since most are the same in many."""
    parts: dict[str, int] = {}

    def number(part: Spec) -> int:
        return parts.setdefault(json.dumps(part), len(parts))

    scenes = []
    for values in product(*options):
        sketch = Sketch()
        sentence = draw(sketch, *values)
        if not isinstance(sentence, str):
            raise ValueError("draw must return a sentence, for readers who cannot see the figure.")
        panels = []
        for panel in sketch.panels:
            series = [number(one) for one in panel.pop("series", [])]
            panels.append([*series, number(panel)])
        scenes.append({"sentence": sentence, "panels": panels})
    return {"scenes": scenes, "parts": list(map(json.loads, parts))}
