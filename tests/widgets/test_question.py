import pytest

from cutline.widgets import NumericQuestion, Question


def test_a_question_needs_one_clear_answer():
    with pytest.raises(ValueError, match="one of the options"):
        Question("key", "?", {"a": "why"}, answer="b")
    with pytest.raises(ValueError, match="too close"):
        NumericQuestion("key", "?", {0.5: "a", 0.501: "b"}, answer=0.5, hint="")
