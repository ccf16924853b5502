"""The book's still pictures and their style, so that a cell can show the idea alone."""

import math
from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import TYPE_CHECKING

import matplotlib.pyplot as plt
import numpy as np
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Circle, Rectangle
from numpy.typing import ArrayLike

from cutline._inputs import check_predictions
from cutline._metrics.confusion import Confusion
from cutline._metrics.rates import CELLS, share_cells
from cutline._metrics.sweep import Sweep
from cutline._wording import OUTCOMES, WORDING

if TYPE_CHECKING:
    import pandas as pd

__all__ = [
    "pr_axes",
    "roc_axes",
    "show_cells",
    "show_curves",
    "show_digits",
    "show_neighbours",
    "show_outcomes",
    "show_rates",
    "use_style",
]

_COLOURS = {"tp": "#2482d6", "fn": "#d13b3b", "fp": "#e89c00", "tn": "#8b939c"}
# Series avoid the four colours above, which always mean an outcome.
_SERIES = ["#1b9e77", "#7b3fb3", "#3b3b3b", "#d670ad", "#8c6d31"]


def use_style() -> None:
    """Give matplotlib and seaborn plots the book's look."""
    style = {
        "figure.figsize": (6.4, 4),
        "figure.dpi": 100,
        "figure.constrained_layout.use": True,
        "grid.color": "#e6e6e6",
        "image.interpolation": "nearest",  # Digits show their pixels, and weigh far less.
        "legend.framealpha": 0.95,
        "lines.markersize": 7,
    }
    sns.set_theme(style="whitegrid", palette=_SERIES, rc=style)


def _unit_square(ax: Axes | None, x: str, y: str) -> Axes:
    ax = ax or plt.subplots(figsize=(4.6, 4.2))[1]
    ax.set(xlabel=x, ylabel=y, xlim=(-0.03, 1.03), ylim=(-0.03, 1.03), aspect="equal")
    return ax


def roc_axes(ax: Axes | None = None) -> Axes:
    """Square axes for an ROC curve, with the diagonal of chance."""
    ax = _unit_square(ax, "False positive rate", "True positive rate")
    ax.plot([0, 1], [0, 1], "--", color="grey", linewidth=1)
    return ax


def pr_axes(ax: Axes | None = None) -> Axes:
    """Square axes for a precision-recall curve."""
    return _unit_square(ax, "Recall", "Precision")


def show_curves(sweeps: Mapping[str, Sweep]) -> None:
    """The ROC curves of some named sweeps, and beside them their precision-recall curves."""
    _, (left, right) = plt.subplots(1, 2, figsize=(5.8, 3.8))
    roc, pr = roc_axes(left), pr_axes(right)
    for (name, sweep), style in zip(sweeps.items(), cycle(["-", ":", "-."])):
        roc.plot(sweep.fpr, sweep.tpr, style, linewidth=2.5, label=f"{name}: AUC {sweep.auc:.3f}")
        precision = [sweep.ppv[1], *sweep.ppv[1:]]  # The first step starts at recall 0.
        pr.step(sweep.tpr, precision, style, label=f"{name}: AP {sweep.average_precision:.3f}")
    for ax in (roc, pr):
        ax.legend(loc="upper center", bbox_to_anchor=(0.5, -0.25), frameon=False, handlelength=1.2)


def _matrix(ax: Axes, confusion: Confusion, part: Sequence[str], whole: Sequence[str]) -> None:
    """Draw the four cells, with those of `part` filled and those of `whole` outlined."""
    for index, (cell, count) in enumerate(confusion._counts().items()):
        row, column = divmod(index, 2)
        box = Rectangle(
            (column + 0.04, row + 0.04),
            0.92,
            0.92,
            facecolor=to_rgba(_COLOURS[cell], 0.4 if cell in part else 0),
            edgecolor=_COLOURS[cell] if cell in whole else "#dddddd",
            linewidth=2.5 if cell in whole else 1,
        )
        ax.add_patch(box)
        ink = "black" if cell in whole else "#888888"
        ax.text(
            column + 0.5, row + 0.5, f"{cell.upper()}\n{count}", ha="center", va="center", c=ink
        )
    ax.set(xlim=(0, 2), ylim=(2, 0), aspect="equal", frame_on=False)
    ax.set_xticks([0.5, 1.5], ["Pred. +", "Pred. −"], size=10)
    ax.set_yticks([0.5, 1.5], ["Act. +", "Act. −"], size=10, rotation=90, va="center")
    ax.tick_params(labeltop=True, labelbottom=False, pad=-4)
    ax.grid(visible=False)


def _small_axes(count: int) -> list[Axes]:
    """This many small axes, two to a row at most, so that a phone can show their text."""
    rows, columns = (count + 1) // 2, min(count, 2)
    figure = plt.figure(figsize=(2.1 * columns, 2.25 * rows))
    return [figure.add_subplot(rows, columns, n + 1) for n in range(count)]


def show_cells(confusion: Confusion) -> None:
    """Four small matrices, each with one outcome picked out."""
    for ax, cell in zip(_small_axes(4), CELLS, strict=True):
        _matrix(ax, confusion, [cell], [cell])
        ax.set_title(OUTCOMES[cell].capitalize(), weight="bold")


def show_rates(confusion: Confusion, rates: Sequence[str]) -> None:
    """A small matrix for each rate, which is the filled cells as a share of the outlined ones."""
    for ax, rate in zip(_small_axes(len(rates)), rates, strict=True):
        part, whole = share_cells(rate)
        _matrix(ax, confusion, part, whole)
        name = WORDING[rate].short if rate in WORDING else rate.capitalize()
        value = f"{getattr(confusion, rate):.3f}".replace("nan", "undefined")
        ax.set_title(f"{name} = {value}", weight="bold")


def show_digits(images: ArrayLike, titles: Sequence[object] | None = None) -> None:
    """Rows of 28 by 28 images, ten to a row, each under its title."""
    digits = np.reshape(images, (-1, 28, 28))
    rows = math.ceil(len(digits) / 10)
    _, axes = plt.subplots(rows, 10, figsize=(5.6, 0.85 * rows))
    for index, ax in enumerate(axes.flat):
        ax.set_axis_off()
        if index < len(digits):
            ax.imshow(digits[index], cmap="gray_r")
            ax.set_title("" if titles is None else str(list(titles)[index]), pad=2, size=14)


def show_outcomes(
    images: ArrayLike, y_true: ArrayLike, y_pred: ArrayLike, pos_label: object = None
) -> None:
    """A confusion matrix that holds the first images to land in each cell."""
    positive, flagged, _, names = check_predictions(y_true, y_pred, pos_label, None)
    digits = np.reshape(images, (-1, 28, 28))
    members = [positive & flagged, positive & ~flagged, ~positive & flagged, ~positive & ~flagged]
    _, axes = plt.subplots(2, 2, figsize=(5.4, 3.6))
    for ax, cell, member in zip(axes.flat, CELLS, members, strict=True):
        tiles = np.zeros((18, 28, 28))
        tiles[: member.sum()] = digits[member][:18]
        three_rows_of_six = tiles.reshape(3, 6, 28, 28).swapaxes(1, 2).reshape(3 * 28, 6 * 28)
        ax.imshow(three_rows_of_six, cmap="gray_r")
        ax.set(xticks=[], yticks=[], xlabel=f"{cell.upper()}: {member.sum():,} {OUTCOMES[cell]}s")
        for spine in ax.spines.values():
            spine.set(color=_COLOURS[cell], linewidth=3)
    for index, name in enumerate(names):
        axes[0, index].set_title(f"Predicted {name}", weight="bold")
        axes[index, 0].set_ylabel(f"Actually {name}", weight="bold")


def show_neighbours(
    X: "pd.DataFrame", y: "pd.Series[str]", point: "pd.Series[float]", k: int
) -> None:
    """The cases round `point` in two features, with a circle through its k-th nearest."""
    radius = np.sort(np.linalg.norm(X - point, axis=1))[k - 1]
    across, up = point.tolist()
    _, ax = plt.subplots(figsize=(6, 4))
    # Cases with the same measurements are set side by side, so that none hides another.
    twins = X.groupby(list(X.columns))[X.columns[0]]
    nudge = (twins.cumcount() - (twins.transform("size") - 1) / 2) * radius / 8
    order = sorted(set(y))
    sns.scatterplot(
        x=X.iloc[:, 0] + nudge,
        y=X.iloc[:, 1],
        hue=y,
        style=y,
        hue_order=order,
        style_order=order,
        s=90,
        ax=ax,
    )
    ax.scatter(across, up, marker="*", s=260, color="#d670ad", label="new case")
    ax.add_patch(Circle((across, up), radius, fill=False, linestyle="--", edgecolor="grey"))
    reach = 1.55 * radius
    ax.set(xlim=(across - reach, across + reach), ylim=(up - reach, up + reach), aspect="equal")
    ax.set_xlabel(str(X.columns[0]))
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
