import matplotlib.pyplot as plt
from matplotlib.text import Text
from project import ROOT

from cutline import Confusion, plots


def test_plots_and_figures_share_their_colours():
    sheet = (ROOT / "web/parts/colours.css").read_text("utf-8")
    for cell in ("tp", "fn", "fp", "tn"):
        assert f"--{cell}: {plots._COLOURS[cell]};" in sheet


def test_small_matrices_are_readable_on_a_phone():
    matrix = Confusion(tp=6, fn=7, fp=3, tn=14)
    for draw in (plots.show_cells, lambda m: plots.show_rates(m, ["tpr", "fnr", "fpr", "tnr"])):
        draw(matrix)
        figure = plt.gcf()
        points = min(text.get_size() for text in figure.findobj(Text) if text.get_text())
        assert points / 72 * 340 / figure.get_figwidth() >= 11  # Pixels, in a column of 340.
        plt.close(figure)
