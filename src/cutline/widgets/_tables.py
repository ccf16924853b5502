"""Turn a sweep into the tables that the threshold explorer's panels look up."""

import base64
import io
from collections import Counter
from decimal import Decimal

import numpy as np
from PIL import Image

from cutline._inputs import Array, Cases
from cutline._rates import CELLS
from cutline._sweep import Sweep
from cutline.widgets._assets import Spec
from cutline.widgets._stops import score_axis, written

BINS = 50
NEAREST = 5


def counts_table(sweep: Sweep, stops: list[float]) -> Spec:
    """Each stop's threshold, its place along the score axis, and its four counts."""
    rows = sweep._rows_at(stops)
    return {
        "thresholds": [repr(stop).replace("inf", "Infinity") for stop in stops],
        "labels": [written(stop) for stop in stops],
        "places": _places(sweep, stops),
        **{cell: getattr(sweep, cell)[rows].tolist() for cell in CELLS},
    }


def _places(sweep: Sweep, values: list[float]) -> list[float]:
    """From 0 at the left end of the axis to 1 at the right; just outside for what lies beyond."""
    low, high, _ = score_axis(sweep)
    places = [float((Decimal(value) - low) / (high - low)) for value in values]
    return [round(min(max(place, -0.03), 1.03), 4) for place in places]


def scores_table(sweep: Sweep) -> Spec:
    """For each class, a dot a case if they can be counted, or else a histogram."""
    low, high, step = score_axis(sweep)
    ticks = [float(low + n * step) for n in range(int((high - low) / step) + 1)]
    table = {"ticks": list(zip(_places(sweep, ticks), map(written, ticks), strict=True))}
    if sweep.tp[-1] + sweep.fp[-1] <= 150:
        dots = [_dots(sweep, flagged) for flagged in (sweep.tp, sweep.fp)]
        if sum(max(level + 1 for _, level in lane) for lane in dots) <= 24:
            return {**table, "dots": dots}
    # A bin starts at its edge, as a flag does, so the highest possible score needs one more.
    edges = [float(low + (high - low) * n / BINS) for n in range(BINS + 1)]
    rows = sweep._rows_at([*edges, np.inf])
    return {
        **table,
        "bars": [(-np.diff(flagged[rows])).tolist() for flagged in (sweep.tp, sweep.fp)],
    }


def _dots(sweep: Sweep, flagged: Array) -> list[tuple[float, int]]:
    """The place and the height in its stack of each case of one class, highest score first."""
    stacks: Counter[int] = Counter()
    dots = []
    for place in _places(sweep, np.repeat(sweep.thresholds[1:], np.diff(flagged)).tolist()):
        stack = round(place * BINS)
        dots.append((place, stacks[stack]))
        stacks[stack] += 1
    return dots


def examples_table(cases: Cases, images: Array, flagged: list[int]) -> Spec:
    """The cases nearest the line at some stop, by rank of score, and one sheet of their images."""
    order = np.argsort(cases.scores, kind="stable")[::-1]
    ranks = np.unique(np.add.outer(flagged, np.arange(-NEAREST, NEAREST)).clip(0, len(order) - 1))
    shown = order[ranks]
    columns = int(np.ceil(np.sqrt(len(shown))))
    return {
        "nearest": NEAREST,
        "ranks": ranks.tolist(),
        "positive": cases.is_positive[shown].astype(int).tolist(),
        "columns": columns,
        "sheet": image_sheet(images[shown], columns),
    }


def check_images(images: object, count: int) -> Array:
    """Grey images as (count, height, width). Flat rows are taken to be square."""
    pixels = np.asarray(images)
    if pixels.ndim == 2 and (side := round(pixels.shape[1] ** 0.5)) ** 2 == pixels.shape[1]:
        pixels = pixels.reshape(-1, side, side)
    if pixels.ndim != 3 or len(pixels) != count or pixels.dtype.kind not in "biuf":
        raise ValueError(
            f"images must hold one grey image for each of the {count:,} cases, as numbers of shape "
            f"(cases, height, width) or as flat rows of square images, not {pixels.shape}."
        )
    return pixels


def image_sheet(images: Array, columns: int) -> str:
    """A square PNG of the images as a data address, in four greys to keep it small."""
    _, height, width = images.shape
    pixels = np.nan_to_num(images.astype(float))
    tiles = np.zeros((columns**2, height, width), np.uint8)
    tiles[: len(images)] = np.rint(3 * (pixels - pixels.min()) / (np.ptp(pixels) or 1))
    grid = tiles.reshape(columns, columns, height, width).swapaxes(1, 2)
    sheet = Image.fromarray(grid.reshape(columns * height, columns * width))
    sheet.putpalette([grey for grey in (255, 170, 85, 0) for _ in "RGB"])
    png = io.BytesIO()
    sheet.save(png, "PNG", bits=2, optimize=True)
    return "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()
