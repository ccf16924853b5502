"""Get a result from a student's code: call it on a case, and observe what it gives."""

import contextlib
import copy
import io
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from cutline.exercises._packing import unpack
from cutline.exercises._plain import as_in_old_keys, form_of_any, plain

# All that one check needs, as plain data. docs/architecture.md lists its entries.
AnswerKey = dict[str, Any]
KEY_FORMAT = 2
RAISED = "<raised an exception>"
MOST_OUTPUT = 10_000

Function = Callable[..., Any]


class Unobservable(Exception):
    """An exercise's `observe` failed on a result. Its own error is this one's cause."""

    def __init__(self, result: Any) -> None:
        super().__init__(form_of_any(result))


def observing(observe: Function | None) -> Function:
    """The function that turns a result into the plain data that is compared."""
    if observe is None:
        return plain

    def view(result: Any) -> Any:
        try:
            seen = observe(result)
        except Exception as error:
            raise Unobservable(result) from error
        return plain(seen)

    return view


def view_for(key: AnswerKey, namespace: Mapping[str, Any]) -> Function:
    """The function that turns a result into what this key's expected results are."""
    if "format" not in key:
        return as_in_old_keys
    observe = key.get("observe")
    if not isinstance(observe, dict):
        return observing(observe)
    # A key that was handed out holds the source of `observe`, and the data that it uses.
    names = {name: namespace[name] for name in observe["borrows"] if name in namespace}
    names |= unpack(observe["variables"])

    def rebuilt(result: Any) -> Any:
        exec(observe["helpers"], names)
        return eval(observe["source"], names)(result)

    return observing(rebuilt)


def attempt(function: Function, arguments: Iterable[Any], view: Function = plain) -> Any:
    """What the function returns, as plain data, or else the exception that it raises."""
    try:
        with _own_figures():
            return view(function(*copy.deepcopy(arguments)))
    except (Exception, SystemExit) as error:
        return error


@contextlib.contextmanager
def _own_figures() -> Iterator[None]:
    """Start with a blank figure and close it after, or each case would draw over the last."""
    before = _open_figures()
    if before:
        sys.modules["matplotlib.pyplot"].figure()
    try:
        yield
    finally:
        for number in _open_figures() - before:
            sys.modules["matplotlib.pyplot"].close(number)


def _open_figures() -> set[int]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return set(pyplot.get_fignums()) if pyplot else set()


class Shortened(io.TextIOBase):
    """Passes text on until there is too much to read, and then drops it."""

    def __init__(self, show: Callable[[str], object]) -> None:
        self._show, self._room = show, MOST_OUTPUT

    def write(self, text: str) -> int:
        if len(text) > self._room >= 0:
            self._show(f"{text[: self._room]}\n(The rest of the output is not shown.)\n")
        elif self._room >= 0:
            self._show(text)
        self._room -= len(text)
        return len(text)


@contextlib.contextmanager
def printing_to(show: Callable[[str], object]) -> Iterator[None]:
    """Send both output streams to `show`, so that printing is never taken for a fault."""
    output: Any = Shortened(show)
    with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
        yield
