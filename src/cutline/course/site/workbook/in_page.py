"""Run a student's code in Pyodide. Like the checker, this needs only the standard library."""

import ast
import builtins
import contextlib
import io
import json
import linecache
import sys
import traceback
from collections.abc import Callable
from typing import Any

FILENAME = "<your code>"
MOST_OUTPUT = 20_000


class TooMuchOutput(BaseException):
    """Not an Exception, so that neither the checker nor the student's code swallows it."""


class Output(io.StringIO):
    def write(self, text: str) -> int:
        room = MOST_OUTPUT - self.tell()
        super().write(text[:room])
        if len(text) > room:
            raise TooMuchOutput
        return len(text)


def _execute(code: str, names: dict[str, Any], *, echo: bool) -> None:
    linecache.cache[FILENAME] = (len(code), None, code.splitlines(keepends=True), FILENAME)
    program = ast.parse(code, FILENAME)
    last = program.body[-1] if program.body else None
    if not (echo and isinstance(last, ast.Expr)):
        exec(compile(program, FILENAME, "exec"), names)
        return
    program.body.pop()  # As in a notebook, a closing expression shows its value.
    exec(compile(program, FILENAME, "exec"), names)
    if (value := eval(compile(ast.Expression(last.value), FILENAME, "eval"), names)) is not None:
        print(repr(value))


def _explain(error: BaseException) -> str:
    own = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == FILENAME]
    where = f"  line {own[-1].lineno}: {own[-1].line}\n" if own else ""
    advice = "Your code stops with an error."
    if isinstance(error, ModuleNotFoundError):
        advice = "This page has only Python's standard library. For others, use the notebook."
    return f"{advice}\n{where}{''.join(traceback.format_exception_only(error))[:2000]}".rstrip()


def run(code: str, table: str, judge: Callable[..., tuple[bool, str]]) -> str:
    """Run the code in names of its own and, given a table, judge it. JSON in, and JSON out."""
    output, original = Output(), dict(vars(builtins))
    names: dict[str, Any] = {"__name__": "__main__"}
    passed, message = None, ""
    sys.stdin = io.StringIO()  # Nobody can answer input().
    try:
        with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
            _execute(code, names, echo=not table)
            if table:
                passed, message = judge(names, json.loads(table))
    except TooMuchOutput:
        passed, message = False, "Stopped: your code printed too much. Is a loop never ending?"
    except BaseException as error:
        passed, message = False, _explain(error)
    finally:
        builtins.__dict__.clear()
        builtins.__dict__.update(original)
    return json.dumps({"passed": passed, "message": message, "output": output.getvalue()})
