"""Join a figure's JavaScript and CSS files into text that a page can hold."""

import json
import re
from functools import cache
from html import escape
from pathlib import Path
from string import Template
from typing import Any

STATIC = Path(__file__).with_name("static")
_IMPORT = re.compile(r'^import .* from "\./([\w-]+)\.js";\n', re.MULTILINE)

Spec = dict[str, Any]


def read(name: str) -> str:
    return (STATIC / name).read_text("utf-8")


def _modules(name: str) -> list[str]:
    """A module and all that it imports, each after what it needs."""
    needed = [m for imported in _IMPORT.findall(read(f"{name}.js")) for m in _modules(imported)]
    return list(dict.fromkeys([*needed, name]))


@cache
def script(name: str) -> str:
    """One script with no imports, because browsers refuse to load modules from file://."""
    source = "\n".join(_IMPORT.sub("", read(f"{module}.js")) for module in _modules(name))
    # Every figure carries its script, so indentation and comments go too.
    return re.sub(r"^(export | *//.*\n| +)", "", source, flags=re.MULTILINE)


@cache
def style(name: str) -> str:
    """The style sheet that lies beside each module, if it has one."""
    sheets = [f"{module}.css" for module in ["colours", *_modules(name)]]
    return "".join(read(sheet) for sheet in sheets if (STATIC / sheet).exists())


def to_json(value: Any) -> str:
    """JSON that cannot end the script element it stands in."""
    return json.dumps(value, separators=(",", ":"), allow_nan=False).replace("<", "\\u003c")


def fragment(name: str, spec: Spec) -> str:
    """HTML that draws the figure where it stands."""
    template = Template(read("fragment.html"))
    return template.substitute(
        name=name, style=style(name), script=script(name), spec=to_json(spec)
    )


def page(title: str, body: str) -> str:
    """A whole page around some HTML."""
    template = Template(read("page.html"))
    return template.substitute(title=escape(title), style=read("page.css"), body=body)
