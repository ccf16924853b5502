from pytest import approx

from cutline.widgets import NeighbourExplorer


def test_neighbour_explorer_refits():
    e = NeighbourExplorer()
    e.k.value = 120  # Every flower votes, so one species takes the whole plane.
    [fit] = e._drawing.spec["fits"]
    assert {tuple(row) for row in fit["rows"]} == {((0, 2),)}
    assert fit["training"] == [44, 120]


def test_one_neighbour_gives_each_flowers_place_its_own_species():
    e = NeighbourExplorer()
    e.x.value, e.y.value, e.k.value = "petal_length", "petal_width", 1
    spec = e._drawing.spec
    [fit] = spec["fits"]
    side = len(fit["rows"])
    agreeing = 0
    for across, up, species in spec["flowers"]:
        runs = fit["rows"][int((1 - up) * side)]  # The top row comes first.
        drawn = [kind for start, kind in runs if start <= across * side][-1]
        agreeing += drawn == species
    assert len(spec["flowers"]) == 120
    assert agreeing >= 117  # A few flowers of two species share a square of the grid.
    # Petals are from 1 to 6.9 cm long, and the axis has 0.2 to spare at each end.
    assert spec["ticks"][0] == [(approx((cm - 0.8) / 6.3), str(cm)) for cm in range(1, 8)]
