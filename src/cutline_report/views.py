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
from cutline_report.reading.spelling import printable

RATE_NAMES = {"recall": "Recall (sensitivity, TPR)", "npv": "Negative predictive value"}
TITLE_START = "Report on "  # Every release's pages are known by this.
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
    lines = TEMPLATES.render("report.txt", **_template_values(findings.data)).splitlines()
    return "\n".join(printable(line) for line in lines if line.strip())


def as_page(findings: Findings) -> str:
    data = findings.data
    figures = {score["name"]: _figures(score, findings) for score in data["scores"]}
    title = f"{TITLE_START}{data['source']}"
    return TEMPLATES.render_page(
        "report.html", title, figures=figures, rate_names=RATE_NAMES, **_template_values(data)
    )


def _figures(score: Data, findings: Findings) -> dict[str, str | None]:
    """The HTML of each figure for one column of scores, or None where it has no such figure."""
    sweep, groups = findings.sweeps[score["name"]], findings.groups[score["name"]]
    figures: dict[str, str | None] = {
        "threshold": fragment("threshold", threshold_spec(sweep, score["threshold"])),
        "groups": None,
        "cost": fragment("cost", cost_spec(sweep)),
        "calibration": None,
    }
    if groups:
        figures["groups"] = fragment("groups", group_spec(groups, score["threshold"]))
    if score["calibration"]:
        figures["calibration"] = fragment("calibration", _fitted_calibration(sweep, score))
    return figures


def _template_values(data: Data) -> Data:
    return {
        "predicted": None,  # The findings have this key only if there are predicted classes.
        **data,
        "negatives": _listed(data["negatives"]),
        "shows_matrix": len(data.get("classes", [])) <= LARGEST_MATRIX,
        "mistakes": _commonest_mistakes(data),
    }


def _commonest_mistakes(data: Data) -> list[tuple[float, str, str]]:
    """The largest cells off the matrix's diagonal: each one's count, true class and prediction."""
    names = [one["name"] for one in data.get("classes", [])]
    mistakes = [
        (count, names[actual], names[predicted])
        for actual, row in enumerate(data.get("matrix", []))
        for predicted, count in enumerate(row)
        if count and actual != predicted
    ]
    return sorted(mistakes, key=lambda mistake: -mistake[0])[:MOST_MISTAKES]


def _fitted_calibration(sweep: Sweep, score: Data) -> Spec:
    """The calibration figure with the findings' own bins, on axes that end just past them."""
    points, furthest = [], 0.0
    for one in score["calibration"]["bins"]:
        mean, share, interval = one["mean_score"], one["share_positive"], one["interval"] or []
        points.append([mean, share, one["size"], *interval])
        furthest = max(furthest, mean, share, *interval)
    spec = calibration_spec(sweep, bends=[1], widest=_axis_end(score["highest"]))
    spec["rows"][0]["points"] = points
    return spec | {"top": _axis_end(furthest)}


def _axis_end(value: float) -> float:
    """The first round number that reaches the value, such as 0.04 for 0.031. It is at most 1."""
    unit = 10.0 ** math.floor(math.log10(value or 1))
    end = next(unit * factor for factor in (1, 2, 4, 6, 8, 10) if unit * factor >= value)
    return min(1, float(f"{end:.1g}"))  # One digit is kept, since 0.1 * 6 is not quite 0.6.
