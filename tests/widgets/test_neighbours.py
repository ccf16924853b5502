from cutline.widgets import NeighbourExplorer


def test_neighbour_explorer_refits():
    e = NeighbourExplorer()
    e.k.value = 120  # Every flower votes, so one species takes the whole plane.
    [fit] = e._view.spec["fits"]
    assert {tuple(row) for row in fit["rows"]} == {((0, 2),)}
    assert fit["training"] == [44, 120]
