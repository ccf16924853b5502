import json
from pkgutil import resolve_name

import pytest
from project import RELEASED
from released.signatures import breaks, parameters

import cutline
from cutline import cli, widgets

NAMES = json.loads((RELEASED / "names.json").read_text("utf-8"))


@pytest.mark.parametrize("name", NAMES)
def test_a_released_name_takes_its_released_arguments(name):
    found = resolve_name(name)
    assert NAMES[name] is None or not breaks(NAMES[name], parameters(found))


@pytest.mark.parametrize(
    ("changed", "fault"),
    [
        (lambda a, b=1, new=0, *, c=2, newer=0: 0, []),
        (lambda a, b=1: 0, ["c is gone"]),
        (lambda a, *, b=1, c=2: 0, ["b has moved"]),
        (lambda a, new=0, b=1, *, c=2: 0, ["b has moved"]),
        (lambda a, b=5, *, c=2: 0, ["b has another default"]),
        (lambda a, b=1, *, c=2, d: 0, ["d is new and required"]),
    ],
)
def test_a_break_is_noticed(changed, fault):
    assert breaks(parameters(lambda a, b=1, *, c=2: 0), parameters(changed)) == fault


def test_released_attributes_of_results_and_widgets():
    labels, scores = [0, 0, 0, 1, 1, 1], [1, 2, 4, 3, 5, 6]
    sweep = cutline.Sweep(labels, scores)
    for made, names in [
        (sweep, "thresholds tp fp names"),
        (sweep.at(3), "tp fn fp tn"),
        (sweep.auc_interval(), "low high"),
        (sweep.bootstrap(resamples=5), "low high values"),
        (cutline.compare_auc(labels, scores, scores[::-1]), "difference low high z p_value"),
        (cutline.ThresholdExplorer(labels, scores), "slider"),
        (widgets.NeighbourExplorer(), "k x y"),
        (widgets.DigitPairExplorer(0, 1), "positive negative explorer"),
    ]:
        assert [name for name in names.split() if not hasattr(made, name)] == []


@pytest.mark.parametrize(
    "line",
    [
        "init DIR",
        "build",
        "build DIR --no-solutions --pyodide DIR",
        "serve",
        "serve DIR --no-solutions --pyodide DIR --port 0",
        "release --out DIR",
        "release --out DIR --course DIR",
        "grade DIR --out DIR",
        "grade DIR --out DIR --course DIR --timeout 1.5",
        "report FILE",
        "report FILE -o FILE",
        "report FILE --label a --score b --score c --pos-label x --sheet s --decimal , --json",
        "report FILE --out FILE",
    ],
)
def test_a_released_command_line_is_understood(line):
    options = cli._parser().parse_args(line.split())
    assert options.run.__qualname__.startswith(f"_{line.split()[0]}.")


def test_released_pages_keep_their_addresses(site):
    pages = (RELEASED / "pages.txt").read_text("utf-8").split()
    assert [page for page in pages if not (site / page).is_file()] == []
