import math

import pytest

from cutline.widgets import SliderExplorer


def draw(sketch, height, colour):
    sketch.chart("A chart", x="x", y="y", x_ticks={0: "none", 10: "ten"}, y_ticks=[2, 4])
    sketch.line([0, 5, 10], [2, math.nan, 4])
    sketch.dots(5, height, colour)
    sketch.bars("Bars", {"Height": height, "Nothing": math.nan}, most=4, digits=1)
    return f"{colour} at {height}"


def test_each_setting_has_its_scene_and_shares_what_it_can():
    spec = SliderExplorer("A", draw, {"Up": [2, 3], "Colour": ["red", "blue"]})._page_spec()
    assert [s["sentence"] for s in spec["scenes"]] == [
        "red at 2",
        "blue at 2",
        "red at 3",
        "blue at 3",
    ]
    (line, dot, axes), (bars,) = (
        [spec["parts"][n] for n in p] for p in spec["scenes"][2]["panels"]
    )
    assert (line["points"], dot["points"]) == ([[0, 0], [1, 1]], [[0.5, 0.5]])
    assert axes["ticks"] == [[[0, "none"], [1, "ten"]], [[0, "2"], [1, "4"]]]
    assert bars["bars"] == [["Height", 0.75, "3.0"], ["Nothing", 0, "undefined"]]
    assert spec["parts"].count(line) == 1


@pytest.mark.parametrize(
    ("heights", "start", "fault"),
    [([5], None, "outside 'A chart'"), ([3], [2, "red"], "start must"), ([], None, "from 1 to")],
)
def test_what_cannot_be_drawn_is_refused(heights, start, fault):
    with pytest.raises(ValueError, match=fault):
        SliderExplorer("A", draw, {"Up": heights, "Colour": ["red"]}, start=start)
