import numpy as np
from pytest import approx

from cutline.widgets import PopulationExplorer


def test_every_setting_shares_out_a_million_people_by_its_rates():
    spec = PopulationExplorer(prevalence=0.123, sensitivity=0.77, specificity=0.66)._page_spec()
    starts = [slider["labels"][slider["start"]] for slider in spec["sliders"]]
    assert starts == ["12.3%", "77%", "66%"]
    prevalence, sensitivity, specificity = (np.array(s["values"]) for s in spec["sliders"])
    for cell, people, share in [
        ("tp", prevalence, sensitivity),
        ("fn", prevalence, 1 - sensitivity),
        ("fp", 1 - prevalence, 1 - specificity),
        ("tn", 1 - prevalence, specificity),
    ]:
        assert np.array(spec["counts"][cell]) == approx(10**6 * np.outer(people, share), abs=0.51)
