"""The screening picture: a million people, sorted into the four cells."""

from cutline._specs.population import population_spec
from cutline.widgets._figure import Figure


class PopulationExplorer(Figure):
    """Screen a million people, with sliders for prevalence, sensitivity and specificity.

    >>> PopulationExplorer(prevalence=0.01, sensitivity=0.95, specificity=0.95)
    <PopulationExplorer: Screening a million people>
    """

    def __init__(
        self,
        *,
        prevalence: float = 0.01,
        sensitivity: float = 0.95,
        specificity: float = 0.95,
        title: str = "Screening a million people",
    ) -> None:
        super().__init__("population", population_spec(prevalence, sensitivity, specificity, title))
