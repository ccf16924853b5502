"""Describe the public names as plain data, so that two releases can be compared."""

import inspect


def parameters(function):
    """Each parameter's name, kind and default. A required one has no default."""
    found = inspect.signature(function).parameters.values()
    return [
        [p.name, p.kind.name, None if p.default is p.empty else repr(p.default)]
        for p in found
        if not p.name.startswith("_") and p.name != "self"
    ]


def breaks(released, current):
    """The ways in which a call written for `released` could fail on `current`, or change."""
    faults = []
    for place, (name, kind, default) in enumerate(released):
        now = next((p for p in current if p[0] == name), None)
        if now is None:
            faults.append(f"{name} is gone")
        elif now[1] not in (kind, "POSITIONAL_OR_KEYWORD") or (
            kind != "KEYWORD_ONLY" and current.index(now) != place
        ):
            faults.append(f"{name} has moved")
        elif default not in (None, now[2]):
            faults.append(f"{name} has another default")
    known = [name for name, _, _ in released]
    required = [n for n, kind, default in current if default is None and "VAR" not in kind]
    return faults + [f"{name} is new and required" for name in required if name not in known]
