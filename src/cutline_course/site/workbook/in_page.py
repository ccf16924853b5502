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

from cutline.exercises._checking import MISSING, UNTOUCHED, judge
from cutline.exercises._results import printing_to

# The page has the standard library, NumPy and the checker, but no other package and no magics.
LACKING = re.compile(
    r"No module named '(\w+)|cannot import name '\w+' from '(cutline)|^ +([%!]\w+)", re.M
)


def _sleep(seconds: float) -> None:
    """Pyodide's own sleep waits in JavaScript, where nothing can interrupt it."""
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        pass


def _execute(code: str, file: str, names: dict[str, Any], *, echo: bool) -> None:
    linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
    program = ast.parse(code, file)
    last = program.body[-1] if program.body else None
    if not (echo and isinstance(last, ast.Expr)):
        exec(compile(program, file, "exec"), names)
        return
    program.body.pop()  # As in a notebook, a closing expression shows its value.
    exec(compile(program, file, "exec"), names)
    if (value := eval(compile(ast.Expression(last.value), file, "eval"), names)) is not None:
        print(repr(value))


def _explain(error: BaseException, seconds: int) -> str:
    """A sentence, and then the line at fault."""
    own = [f for f in traceback.extract_tb(error.__traceback__) if f.filename.startswith("<box ")]
    where = f"\n  {own[-1].filename[1:-1]}, line {own[-1].lineno}: {own[-1].line}" if own else ""
    if isinstance(error, KeyboardInterrupt):
        return f"Stopped after {seconds} seconds. Is a loop never ending?{where}"
    details = "".join(traceback.format_exception_only(error))[:2000].rstrip()
    return f"Your code stops with an error.{where}\n{details}"


def _lacking(message: str, faults: list[str], lost: list[str]) -> str:
    """What the code needs that only the notebook has. `lost` names given code that was left out."""
    undefined = re.search(r"NameError: name '(\w+)", message)
    if undefined and undefined[1] in lost:
        return undefined[1]
    found = LACKING.search("\n".join([message, *faults]) if undefined else message)
    return found[found.lastindex or 0] if found else ""


def run(request: str, show: Callable[[str], None], begin: Callable[[int], None]) -> str:
    """Run the boxes and, given a key, judge the last. JSON comes in, and JSON goes out.

    `show` takes the last box's output. `begin` starts the clock for a box, or with -1 stops it.
    """
    asked = json.loads(request)
    boxes, key, seconds = asked["boxes"], asked["key"], asked["seconds"]
    original = dict(vars(builtins))
    names: dict[str, Any] = {"__name__": "__main__"}
    sys.stdin, time.sleep = io.StringIO(), _sleep  # type: ignore[assignment]
    faults = [""] * len(boxes)
    passed, message = None, ""
    for number, box in enumerate(boxes):
        is_last = number == len(boxes) - 1
        try:
            with printing_to(show if is_last else len):
                begin(number)
                _execute(box["code"], f"<box {box['name']}>", names, echo=is_last and not key)
        except BaseException as error:
            faults[number] = _explain(error, seconds)
        begin(-1)
    if key:
        try:
            with printing_to(show):
                begin(len(boxes) - 1)
                passed, message = judge(names, json.loads(key))
        except BaseException as error:
            passed, message = False, _explain(error, seconds)
        begin(-1)
    builtins.__dict__.clear()
    builtins.__dict__.update(original)

    # An error in the box is the verdict only if it kept the function from being made.
    if faults[-1] and (not key or any(s in message for s in (MISSING, UNTOUCHED, "NameError"))):
        passed, message, faults[-1] = False, faults[-1], ""
    lacking = not passed and _lacking(message, faults, names.get("_lost", []))
    if lacking:
        message = f"This page has no `{lacking}`. Do without it, or use the notebook.\n{message}"
    return json.dumps(
        {"passed": passed, "message": message, "faults": faults, "unavailable": bool(lacking)}
    )
