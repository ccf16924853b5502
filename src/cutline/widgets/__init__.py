"""Interactive figures. Each is an ipywidgets widget in Jupyter, and plain HTML in a built page."""

from cutline.widgets._bokeh import BokehFigure
from cutline.widgets._calibration import CalibrationExplorer
from cutline.widgets._classes import ClassExplorer
from cutline.widgets._cost import CostExplorer
from cutline.widgets._digit_pair import DigitPairExplorer
from cutline.widgets._group_rates import GroupExplorer
from cutline.widgets._neighbours import NeighbourExplorer
from cutline.widgets._pairs import PairExplorer
from cutline.widgets._population import PopulationExplorer
from cutline.widgets._question import NumericQuestion, Question
from cutline.widgets._rate_picker import RateExplorer
from cutline.widgets._sample_size import SampleSizeExplorer
from cutline.widgets._slider import SliderExplorer
from cutline.widgets._threshold import ThresholdExplorer

__all__ = [
    "BokehFigure",
    "CalibrationExplorer",
    "ClassExplorer",
    "CostExplorer",
    "DigitPairExplorer",
    "GroupExplorer",
    "NeighbourExplorer",
    "NumericQuestion",
    "PairExplorer",
    "PopulationExplorer",
    "Question",
    "RateExplorer",
    "SampleSizeExplorer",
    "SliderExplorer",
    "ThresholdExplorer",
]
