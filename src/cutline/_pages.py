"""Fill the templates. In HTML, every value is escaped unless a template says otherwise."""

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from cutline.widgets._assets import page


def _figure(value: float | None) -> str:
    return "undefined" if value is None else f"{value:.3f}"


def _span(ends: list[float | None] | None) -> str:
    return " to ".join(map(_figure, ends)) if ends and None not in ends else "undefined"


_TEMPLATES = Environment(
    loader=PackageLoader("cutline"), autoescape=select_autoescape(), undefined=StrictUndefined
)
_TEMPLATES.filters.update(figure=_figure, span=_span, grouped="{:,}".format)


def render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(values)


def render_page(template: str, title: str, **values: object) -> str:
    """A template as the body of a page that needs nothing else."""
    return page(title, render(template, title=title, **values))
