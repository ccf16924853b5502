"""The findings as text, and as a page."""

import math

from cutline._html import Spec, Templates, fragment
from cutline._inputs import _listed
from cutline._metrics.sweep import Sweep
from cutline._specs.calibration import calibration_spec
from cutline._specs.cost import cost_spec
from cutline._specs.groups import group_spec
from cutline._specs.threshold import threshold_spec
from cutline_report.findings import Findings
from cutline_report.plain_data import Data
from cutline_report.reading.words import printable

RATE_NAMES = {"recall": "Recall (sensitivity, TPR)", "npv": "Negative predictive value"}
LARGEST_MATRIX = 20
MOST_MISTAKES = 10


def _three_places(value: float | None) -> str:
    return "undefined" if value is None else f"{value:z.3f}"


def _span(ends: list[float | None] | None) -> str:
    if not ends or None in ends:
        return "undefined"
    return " to ".join(map(_three_places, ends))


def _rows(count: int) -> str:
    return "1 row" if count == 1 else f"{count:,} rows"


TEMPLATES = Templates(
    "cutline_report", decimal=_three_places, span=_span, grouped="{:,}".format, rows=_rows
)


def as_text(findings: Findings) -> str:
    lines = TEMPLATES.render("report.txt", **_values(findings.data)).splitlines()
    return "\n".join(printable(line) for line in lines if line.strip())


def as_page(findings: Findings) -> str:
    figures = {}
    for score in findings.data["scores"]:
        name, threshold = score["name"], score["threshold"]
        sweep, groups = findings.sweeps[name], findings.groups[name]
        figures[name] = {
            "threshold": fragment("threshold", threshold_spec(sweep, threshold)),
            "groups": groups and fragment("groups", group_spec(groups, threshold)),
            "cost": fragment("cost", cost_spec(sweep)),
            "calibration": score["calibration"] and fragment("calibration", _fitted(sweep, score)),
        }
    title = f"Report on {findings.data['source']}"
    return TEMPLATES.render_page(
        "report.html", title, figures=figures, rate_names=RATE_NAMES, **_values(findings.data)
    )


def _values(data: Data) -> Data:
    classes, matrix = data.get("classes", []), data.get("matrix", [])
    mistakes = [
        (count, classes[a]["name"], classes[b]["name"])
        for a, row in enumerate(matrix)
        for b, count in enumerate(row)
        if count and a != b
    ]
    return {
        "predicted": None,
        **data,
        "negatives": _listed(data["negatives"]),
        "shows_matrix": len(classes) <= LARGEST_MATRIX,
        "mistakes": sorted(mistakes, key=lambda mistake: -mistake[0])[:MOST_MISTAKES],
    }


def _fitted(sweep: Sweep, score: Data) -> Spec:
    """The calibration figure with the findings' own bins, on axes that end just past them."""
    points = [
        [one["mean_score"], one["share_positive"], one["size"], *(one["interval"] or [])]
        for one in score["calibration"]["bins"]
    ]
    reach = max(max(point[:2] + point[3:]) for point in points)
    spec = calibration_spec(sweep, [1], widest=_round_end(score["highest"]))
    spec["rows"][0]["points"] = points
    return spec | {"top": _round_end(reach)}


def _round_end(value: float) -> float:
    unit = 10.0 ** math.floor(math.log10(value or 1))
    return min(1, next(float(f"{unit * n:.1g}") for n in (1, 2, 4, 6, 8, 10) if unit * n >= value))
