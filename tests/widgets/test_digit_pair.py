import pytest
from ipywidgets import Widget

from cutline import datasets
from cutline.widgets import DigitPairExplorer


@pytest.fixture(scope="module", autouse=True)
def fewer_images():
    """Fitting takes most of the time here. The chapter's own run fits on all the images."""
    images, digits = datasets.load_mnist(None, "test")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(datasets, "load_mnist", lambda *_: (images[:1500], digits[:1500]))
        yield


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


def test_a_refit_closes_as_many_widgets_as_it_opens(monkeypatch):
    made = []
    monkeypatch.setattr(Widget, "_widget_construction_callback", made.append)
    e = DigitPairExplorer(1, 0)
    at_first = len(made)
    e.negative.value = 7
    assert len(made) > at_first
    assert sum(widget.comm is not None for widget in made) == at_first


def test_a_replaced_explorer_can_still_be_read():
    e = DigitPairExplorer(1, 0)
    old, matrix = e.explorer, e.explorer.confusion
    e.negative.value = 7
    assert old.confusion == matrix
    old.threshold = 1.234
    assert old.confusion.tp == 0
    assert "<title>1 against 0</title>" in old.to_html()
