"""Evaluate a classifier. Four counts make a `Confusion`; a `Sweep` has them at every threshold."""

from importlib import import_module
from typing import TYPE_CHECKING

from cutline import datasets
from cutline._auc import compare_auc, roc_auc
from cutline._confusion import Confusion
from cutline._sweep import Sweep

if TYPE_CHECKING:
    from cutline.widgets import ThresholdExplorer

__all__ = ["Confusion", "Sweep", "ThresholdExplorer", "compare_auc", "datasets", "roc_auc"]


def __getattr__(name: str) -> object:
    # The widgets are slow to import, and the metrics do not need them.
    if name == "ThresholdExplorer":
        return getattr(import_module("cutline.widgets"), name)
    raise AttributeError(f"module 'cutline' has no attribute {name!r}")
