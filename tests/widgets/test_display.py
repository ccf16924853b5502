import sys
from types import ModuleType

from cutline.widgets import Question

WIDGET = "application/vnd.jupyter.widget-view+json"


def test_colab_is_sent_no_widget_even_with_a_new_ipywidgets(monkeypatch):
    question = Question("key", "Which?", {"a": "It is a."}, "a")
    assert set(question._repr_mimebundle_()) == {"text/plain", "text/html", WIDGET}
    monkeypatch.setitem(sys.modules, "google.colab", ModuleType("colab"))
    assert set(question._repr_mimebundle_()) == {"text/plain", "text/html"}
