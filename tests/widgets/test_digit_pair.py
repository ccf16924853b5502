from cutline.widgets import DigitPairExplorer


def test_picking_the_other_digit_swaps_the_pair():
    e = DigitPairExplorer(1, 0)
    e.positive.value = 0
    assert e.explorer.confusion.names == ("0", "1")
    assert e.explorer.confusion.accuracy > 0.99


def test_a_page_shows_the_current_pair():
    e = DigitPairExplorer(1, 0)
    e.negative.value = 7
    assert '"title":"1 against 7"' in e._repr_mimebundle_()["text/html"]
    assert "<title>1 against 7</title>" in e.to_html()
