"""Run a page's boxes in Pyodide, from the top and in one namespace, as Run All would."""

import ast
import builtins
import io
import json
import linecache
import re
import sys
import time
import traceback
from collections.abc import Callable
from typing import Any

from cutline.exercises._checking import NOT_MADE, judge
from cutline.exercises._results import printing_to

STOP_THE_CLOCK = -1
LONGEST_ERROR = 2000  # In characters.

# NameError: name 'table' is not defined
UNDEFINED_NAME = re.compile(r"NameError: name '(\w+)")
# The page has the standard library, NumPy and the checker, but no other package and no magics.
NOT_IN_PAGE = re.compile(
    r"No module named '(\w+)"  # No module named 'pandas'
    r"|cannot import name '\w+' from '(cutline)"  # cannot import name 'Sweep' from 'cutline'
    r"|^ +([%!]\w+)",  # The line that a SyntaxError quotes: "    %timeit"
    re.MULTILINE,
)


def run(request: str, show: Callable[[str], None], begin: Callable[[int], None]) -> str:
    """Run the boxes and, given a key, judge the last. JSON comes in, and JSON goes out.

    `show` takes the last box's output. `begin` starts the clock for a box, or with -1 stops it.
    """
    asked = json.loads(request)
    boxes, key, seconds = asked["boxes"], asked["key"], asked["seconds"]
    last = len(boxes) - 1
    names: dict[str, Any] = {"__name__": "__main__"}
    original_builtins = dict(vars(builtins))  # A box may change them, and Pyodide is used again.
    sys.stdin = io.StringIO()  # So `input` fails at once, and does not wait.
    time.sleep = _interruptible_sleep  # type: ignore[assignment]

    faults = []
    for number, box in enumerate(boxes):
        fault = ""
        try:
            with printing_to(show if number == last else _discard):
                begin(number)
                _execute(box, names, echo=number == last and not key)
        except BaseException as error:
            fault = _explain(error, seconds)
        begin(STOP_THE_CLOCK)
        faults.append(fault)

    passed, message = None, ""
    if key:
        try:
            with printing_to(show):
                begin(last)
                passed, message = judge(names, json.loads(key))
        except BaseException as error:
            passed, message = False, _explain(error, seconds)
        begin(STOP_THE_CLOCK)

    builtins.__dict__.clear()
    builtins.__dict__.update(original_builtins)
    return json.dumps(_reply(passed, message, faults, lost=names.get("_lost", [])))


def _reply(passed: bool | None, message: str, faults: list[str], lost: list[str]) -> dict[str, Any]:
    """What the page shows, given the verdict and each box's fault. Unjudged, `passed` is None."""
    *earlier_faults, last_fault = faults
    if last_fault and (passed is None or _says_answer_was_not_made(message)):
        # The fault is then the verdict. Otherwise it is shown beside the verdict.
        passed, message = False, last_fault
        faults = [*earlier_faults, ""]
    lacking = "" if passed else _only_in_notebook(message, faults, lost)
    if lacking:
        message = f"This page has no `{lacking}`. Do without it, or use the notebook.\n{message}"
    return {"passed": passed, "message": message, "faults": faults, "unavailable": bool(lacking)}


def _says_answer_was_not_made(message: str) -> bool:
    return any(sign in message for sign in (*NOT_MADE, "NameError"))


def _only_in_notebook(message: str, faults: list[str], lost: list[str]) -> str:
    """The package, magic or name for want of which the code failed, if a notebook would have it.

    `lost` has the names made by given code that the page leaves out.
    """
    errors = message
    undefined = UNDEFINED_NAME.search(message)
    if undefined:
        if undefined[1] in lost:
            return undefined[1]
        errors = "\n".join([message, *faults])  # The name's import may have failed in any box.
    found = NOT_IN_PAGE.search(errors)
    if not found:
        return ""
    package, cutline, magic = found.groups()
    return package or cutline or magic


def _execute(box: dict[str, str], names: dict[str, Any], *, echo: bool) -> None:
    """Run a box. With `echo`, a closing expression shows its value, as in a notebook."""
    code, file = box["code"], f"<box {box['name']}>"
    # There is no such file, so a traceback can quote its lines only from this cache.
    linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
    program = ast.parse(code, file)
    closing = program.body[-1] if program.body else None
    if echo and isinstance(closing, ast.Expr):
        program.body.pop()
        exec(compile(program, file, "exec"), names)
        value = eval(compile(ast.Expression(closing.value), file, "eval"), names)
        if value is not None:
            print(repr(value))
    else:
        exec(compile(program, file, "exec"), names)


def _explain(error: BaseException, seconds: int) -> str:
    """A sentence that says what happened, and then the line at fault."""
    where = _line_at_fault(error)
    if isinstance(error, KeyboardInterrupt):
        return f"Stopped after {seconds} seconds. Is a loop never ending?{where}"
    details = "".join(traceback.format_exception_only(error))[:LONGEST_ERROR].rstrip()
    return f"Your code stops with an error.{where}\n{details}"


def _line_at_fault(error: BaseException) -> str:
    """The innermost line of the traceback that is in a box. Empty if none is."""
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if frame.filename.startswith("<box "):
            box = frame.filename.removeprefix("<").removesuffix(">")
            return f"\n  {box}, line {frame.lineno}: {frame.line}"
    return ""


def _interruptible_sleep(seconds: float) -> None:
    """Wait in Python. Pyodide's own sleep waits in JavaScript, where nothing can interrupt it."""
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        pass


def _discard(_text: str) -> None:
    """Takes the output of the boxes above the last, which the page does not show."""
