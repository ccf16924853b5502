"""Fill the templates, and put figures into pages. Every value is escaped unless marked safe.

The files in `built` are made from web/ by `make scripts`.
"""

import json
import re
from functools import cache
from pathlib import Path
from textwrap import dedent
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape
from markupsafe import Markup, escape

BUILT = Path(__file__).with_name("built")

Spec = dict[str, Any]


@cache
def built(name: str) -> str:
    return (BUILT / name).read_text("utf-8")


def to_json(value: Any) -> str:
    """JSON that cannot end the script element it stands in."""
    return json.dumps(value, separators=(",", ":"), allow_nan=False).replace("<", "\\u003c")


def _three_places(value: float | None) -> str:
    return "undefined" if value is None else f"{value:z.3f}"


def _span(ends: list[float | None] | None) -> str:
    return " to ".join(map(_three_places, ends)) if ends and None not in ends else "undefined"


def _rows(count: int) -> str:
    return f"{count:,} row{'s' * (count != 1)}"


def _code_spans(text: str) -> Markup:
    """Text between backticks is code."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(text))))


_TEMPLATES = Environment(
    loader=PackageLoader(__name__), autoescape=select_autoescape(), undefined=StrictUndefined
)
_TEMPLATES.globals.update(built=built)
_TEMPLATES.filters.update(decimal=_three_places, span=_span, grouped="{:,}".format)
_TEMPLATES.filters.update(code_spans=_code_spans, dedent=dedent, rows=_rows)


def render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(values)


def fragment(name: str, spec: Spec) -> str:
    """HTML that draws the figure where it stands."""
    return render("fragment.html", name=name, spec=to_json(spec))


def page(title: str, body: str) -> str:
    """A whole page, which needs nothing else, around some HTML."""
    return render("page.html", title=title, body=body)


def render_page(template: str, title: str, **values: object) -> str:
    return page(title, render(template, title=title, **values))
