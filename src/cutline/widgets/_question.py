"""Quick questions that explain every wrong answer."""

from collections.abc import Mapping
from itertools import combinations

from cutline.widgets._figure import Figure


class Question(Figure):
    """A multiple-choice question. `options` maps each option, in order, to its explanation.

    `key` names the question, and should stay the same when its wording changes.

    >>> Question("coin", "A fair coin's AUC?", {"0": "That is always wrong.", "0.5": "Yes."}, "0.5")
    <Question: A fair coin's AUC?>
    """

    def __init__(self, key: str, text: str, options: Mapping[str, str], answer: str) -> None:
        if answer not in options:
            raise ValueError(f"The answer {answer!r} must be one of the options: {list(options)}.")
        table = [
            {"label": option, "why": why, "right": option == answer}
            for option, why in options.items()
        ]
        super().__init__("question", {"key": key, "title": text, "options": table})


class NumericQuestion(Figure):
    """A question answered with a number, a percentage or a fraction.

    `options` maps the answer and each likely slip to its explanation. Any other number gets `hint`.
    """

    def __init__(
        self,
        key: str,
        text: str,
        options: Mapping[float, str],
        answer: float,
        *,
        hint: str,
        tolerance: float = 0.0051,
    ) -> None:
        if answer not in options:
            raise ValueError(f"The answer {answer!r} must be one of the options: {list(options)}.")
        if any(abs(a - b) <= 2 * tolerance for a, b in combinations(options, 2)):
            raise ValueError("Two options are too close to tell apart. Lower the tolerance.")
        table = [
            {
                "value": float(option),
                "label": f"{round(option, 3):g}",
                "why": why,
                "right": bool(option == answer),
            }
            for option, why in options.items()
        ]
        spec = {"key": key, "title": text, "options": table, "hint": hint, "tolerance": tolerance}
        super().__init__("question", spec)
