"""Evaluate a classifier. Four counts make a `Confusion`; a `Sweep` has them at every threshold."""

from importlib import import_module
from typing import TYPE_CHECKING

from cutline import datasets
from cutline._metrics.auc import compare_auc, roc_auc
from cutline._metrics.confusion import Confusion
from cutline._metrics.sweep import Sweep

if TYPE_CHECKING:
    from cutline.widgets import ThresholdExplorer
    from cutline_report import Report

__all__ = [
    "Confusion",
    "Report",
    "Sweep",
    "ThresholdExplorer",
    "compare_auc",
    "datasets",
    "roc_auc",
]


def __getattr__(name: str) -> object:
    # These are slow to import, and the metrics do not need them.
    if name == "ThresholdExplorer":
        return import_module("cutline.widgets").ThresholdExplorer
    if name == "Report":
        return import_module("cutline_report").Report
    raise AttributeError(f"module 'cutline' has no attribute {name!r}")
