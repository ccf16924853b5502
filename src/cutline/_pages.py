"""Fill the HTML templates. Every value is escaped unless a template says otherwise."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from cutline.widgets._assets import page

_TEMPLATES = Environment(
    loader=PackageLoader("cutline"), autoescape=True, undefined=StrictUndefined
)


def render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(values)


def render_page(template: str, title: str, **values: object) -> str:
    """A template as the body of a page that needs nothing else."""
    return page(title, render(template, title=title, **values))
