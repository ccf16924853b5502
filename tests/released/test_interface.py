import json
from pkgutil import resolve_name

import pytest
from project import RELEASES, stem
from released.signatures import breaks, parameters

import cutline
from cutline import widgets


@pytest.mark.parametrize("release", RELEASES, ids=stem)
def test_every_released_name_takes_its_released_arguments(release):
    released = json.loads((release / "names.json").read_text("utf-8"))
    current = {name: resolve_name(name) for name in released}
    faults = {
        name: breaks(arguments, parameters(current[name]))
        for name, arguments in released.items()
        if arguments is not None
    }
    assert {name: found for name, found in faults.items() if found} == {}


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


@pytest.mark.parametrize("release", RELEASES, ids=stem)
def test_released_pages_keep_their_addresses(site, release):
    pages = (release / "pages.txt").read_text("utf-8").split()
    assert [page for page in pages if not (site / page).is_file()] == []
