from project import ROOT

from cutline import plots


def test_plots_and_figures_share_their_colours():
    for cell, colour in plots._COLOURS.items():
        assert f"--{cell}: {colour};" in (ROOT / "web/parts/colours.css").read_text("utf-8")
