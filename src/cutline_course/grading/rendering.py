"""The templates of the pages that grading writes."""

import re
from textwrap import dedent

from markupsafe import Markup, escape

from cutline._html import Templates

CODE_SPAN = re.compile(r"`([^`\n]+)`")  # `accuracy([1], [1])`


def _code_spans(text: str) -> Markup:
    """Escape the text, and show what is between backticks as code."""
    return Markup(CODE_SPAN.sub(r"<code>\1</code>", str(escape(text))))


TEMPLATES = Templates("cutline_course.grading", code_spans=_code_spans, dedent=dedent)
