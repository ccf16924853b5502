"""Make wrong versions of a function, each with one small change.

Each family takes a node of the function's syntax tree, and yields text to put in its place.
"""

import ast
import math
from itertools import combinations, permutations
from typing import NamedTuple

COMPARISONS = {
    ast.Lt: [ast.LtE, ast.Gt, ast.NotEq],
    ast.LtE: [ast.Lt, ast.GtE, ast.Eq],
    ast.Gt: [ast.GtE, ast.Lt, ast.NotEq],
    ast.GtE: [ast.Gt, ast.LtE, ast.Eq],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}
OPERATORS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.BitOr: [ast.BitAnd],
    ast.BitAnd: [ast.BitOr],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
FUNCTIONS = {"min": ["max"], "max": ["min"], "sum": ["len", "any"], "len": ["sum"]}
TEXT = {"nan": ["0", "1"], "inf": ["1", "0"]}
# What the changed text may call, beside whatever the solution calls.
HELPERS = {"nan": math.nan, "ceil": math.ceil, "distinct": lambda items: [*dict.fromkeys(items)]}

text = ast.unparse


class Names(NamedTuple):
    parameters: list[str]
    variables: list[str]  # The parameters too.


def changed(node, **fields):
    return text(type(node)(**(dict(ast.iter_fields(node)) | fields)))


def without_each(node, field):
    items = getattr(node, field)
    return [changed(node, **{field: items[:n] + items[n + 1 :]}) for n in range(len(items))]


def renamed(node, new_names):
    copy = ast.parse(text(node))
    for name in ast.walk(copy):
        if isinstance(name, ast.Name):
            name.id = new_names.get(name.id, name.id)
    return text(copy)


def comparisons(node, _):
    match node:
        case ast.Compare(ops=ops):
            for n, op in enumerate(ops):
                for other in COMPARISONS.get(type(op), []):
                    yield changed(node, ops=[*ops[:n], other(), *ops[n + 1 :]])


def constants(node, _):
    match node:
        case ast.Constant(value=bool(value)):
            yield repr(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield from map(repr, (value + 1, value - 1, value * 1.02))
        case ast.Constant(value=str(value)):
            yield from map(repr, TEXT.get(value, [f"{value}?"]))


def operators(node, _):
    if isinstance(node, ast.BinOp | ast.BoolOp | ast.AugAssign):
        yield from (changed(node, op=other()) for other in OPERATORS.get(type(node.op), []))
    if isinstance(node, ast.AugAssign):
        yield f"{text(node.target)} = {text(node.value)}"


def operands(node, names):
    match node:
        case ast.Name(id=name, ctx=ast.Load()):
            yield from names.variables if name in names.variables else FUNCTIONS.get(name, [])
        case ast.BinOp(left, ast.Sub() | ast.Div(), right):
            yield changed(node, left=right, right=left)
        case ast.Call(args=[first, second, *rest]):
            yield changed(node, args=[second, first, *rest])


def parts_left_out(node, _):
    match node:
        case ast.BinOp(left, _, right):
            yield from map(text, [left, right])
        case ast.BoolOp(values=values):
            yield from map(text, values)
        case ast.UnaryOp(operand=operand):
            yield text(operand)
        case ast.Tuple([ast.Slice(), *_]):  # The index of an array.
            return
        case ast.List(ctx=ast.Load()) | ast.Tuple(ctx=ast.Load()):
            yield from without_each(node, "elts")
        case ast.Call(ast.Name("sorted"), [items]):
            yield f"list({text(items)})"
        case ast.Call(ast.Name("round" | "set" | "abs"), [value, *_]):
            yield text(value)
    if isinstance(node, ast.Call):
        yield from without_each(node, "keywords")


def signs(node, _):
    match node:
        case ast.BinOp(op=ast.Sub()):
            yield f"abs({text(node)})"
            yield f"max({text(node)}, 0)"


def divisions(node, _):
    """A division that is rounded, or protected from 0 in a way that changes other results."""
    match node:
        case ast.BinOp(left, ast.Div(), right):
            part, whole = f"({text(left)})", f"({text(right)})"
            yield f"round({part} / {whole}, 2)"
            yield f"min({part} / {whole}, 1)"
            yield f"{part} / max({whole}, 1)"
            yield f"{part} / {whole} if {part} else nan"
            yield f"{part} / {whole} if {part} != {whole} else nan"


def rounding(node, _):
    """Another way to round, or arithmetic that is equal only if there is no rounding error."""
    match node:
        case ast.Call(ast.Name("round"), [value]):
            yield from (f"{other}({text(value)})" for other in ("int", "ceil"))
        case ast.Compare(ast.BinOp(part, ast.Div(), whole), [_], [limit]):
            product = ast.BinOp(limit, ast.Mult(), whole)
            yield changed(node, left=part, comparators=[product])
            for name in ("int", "round"):
                whole_number = ast.Call(ast.Name(name), [product], [])
                yield changed(node, left=part, comparators=[whole_number])


def bounds(node, _):
    match node:
        case ast.Subscript(items, ast.Slice() as part, ast.Load()):
            yield text(items)
            yield from (f"({text(items)})[{place}]" for place in (0, -1))
            for end in ("lower", "upper"):
                for moved in one_out(getattr(part, end)):
                    yield f"({text(items)})[{changed(part, **{end: moved})}]"
        case ast.Subscript(_, place, ast.Load()):
            for other in [ast.Constant(0), ast.Constant(-1), *one_out(place)]:
                yield changed(node, slice=other)
        case ast.Call(ast.Name("range"), [*start, stop]):
            yield from (changed(node, args=[*start, moved]) for moved in one_out(stop))


def one_out(bound):
    if bound is None or isinstance(bound, ast.Constant | ast.Tuple):
        return []
    return [ast.BinOp(bound, op, ast.Constant(1)) for op in (ast.Add(), ast.Sub())]


def ties(node, names):
    """The last of equal items in place of the first, or equal items taken for one."""
    match node:
        case ast.Call(ast.Attribute(items, "index"), [item]):
            yield f"len({text(items)}) - 1 - {text(items)}[::-1].index({text(item)})"
        case ast.Call(ast.Name("min" | "max" | "sorted"), [items], [_, *_]):
            yield changed(node, args=[ast.Name(f"list({text(items)})[::-1]")])
        case ast.Subscript(items, ast.Name(place), ast.Load()):
            for column in names.parameters:
                yield f"{text(items)}[{column}.index({column}[{place}])]"
    match node:
        case ast.Call(ast.Name("len" | "sum" | "sorted"), [items]):
            yield changed(node, args=[ast.Name(f"distinct({text(items)})")])


def choices(node, names):
    """The highest or the lowest, but judged by something else, or not judged at all."""
    match node:
        case ast.Call(ast.Name("min" | "max" as best), [items], keywords):
            yield from (f"list({text(items)})[{place}]" for place in (0, -1))
            if keywords:
                for column in names.parameters:
                    yield f"{best}({text(items)}, key={column}.count)"
        case ast.Call(ast.Name("min" | "max" as best), [first, second], []):
            yield from map(text, [first, second])
            for a, b in combinations(names.parameters, 2):
                measure = renamed(ast.Tuple([first, second]), {a: b, b: a})
                place = f"{measure}.index({best}({measure}))"
                yield f"[{text(first)}, {text(second)}][{place}]"


def conditions(node):
    """Guards that are dropped."""
    if isinstance(node, ast.If | ast.IfExp):
        yield node.test, "True"
        yield node.test, "False"
    if isinstance(node, ast.comprehension):
        yield from ((condition, "True") for condition in node.ifs)


def loops(node):
    """Loops that miss an end, skip repeats or take another order."""
    if isinstance(node, ast.For | ast.comprehension):
        for form in ("list({})[1:]", "list({})[:-1]", "list({})[::-1]", "distinct({})"):
            yield node.iter, form.format(text(node.iter))


def mixed_up_arguments(parameters):
    """First lines that use one argument for another throughout."""
    yield from (f"{a} = {b}" for a, b in permutations(parameters, 2))
    yield from (f"{a}, {b} = {b}, {a}" for a, b in combinations(parameters, 2))


def needless_openings(name, values):
    """First lines that sort an argument, or give up at an edge that some of its values reach."""
    if isinstance(values[0], list):
        yield f"{name} = sorted({name})"
        if all(item in (True, False) for value in values for item in value):
            yield f"if all({name}): return nan"
            yield f"if not any({name}): return nan"
        return
    if 0 in values:
        yield f"if {name} == 0: return nan"
    is_a_rate = all(not isinstance(value, str) and value <= 1 for value in values)
    if is_a_rate and 1 in values:
        yield f"if {name} == 1: return nan"


def lost_ties(parameters):
    """First lines that put the labels in a dictionary by score, which keeps one of each tie."""
    if "scores" in parameters[1:]:
        labels = parameters[0]
        yield f"{labels}, scores = [*dict(zip(scores, {labels})).values()], distinct(scores)"


def openings(parameters, inputs):
    yield from mixed_up_arguments(parameters)
    yield from lost_ties(parameters)
    for name, values in zip(parameters, zip(*inputs, strict=True), strict=True):
        yield from needless_openings(name, values)


FAMILIES = [
    comparisons,
    constants,
    operators,
    operands,
    parts_left_out,
    signs,
    divisions,
    rounding,
    bounds,
    ties,
    choices,
]


def names_in(function):
    nodes = list(ast.walk(function))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    variables = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    variables |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    return Names([one.arg for one in function.args.args], sorted(variables))


def replacements(function):
    """Pairs of a node and the text to put in its place."""
    names = names_in(function)
    for node in ast.walk(function):
        yield from conditions(node)
        yield from loops(node)
        for family in FAMILIES:
            yield from ((node, new) for new in family(node, names))


def replaced(lines, node, new):
    """The source with this text for the node, which is on one line."""
    if isinstance(node, ast.expr) and not new.isidentifier():
        new = f"({new})"
    line = lines[node.lineno - 1]
    line = line[: node.col_offset] + new + line[node.end_col_offset :]
    return "\n".join([*lines[: node.lineno - 1], line, *lines[node.lineno :]])


def mutants(source, inputs):
    """The source of each changed version of a function, which is meant for inputs like these.

    `source` must be as `ast.unparse` writes it, with no statement broken over two lines.
    """
    function, lines = ast.parse(source).body[0], source.splitlines()
    found = {replaced(lines, node, new) for node, new in replacements(function)}
    for opening in openings(names_in(function).parameters, inputs):
        found.add("\n".join([lines[0], f"    {opening}", *lines[1:]]))
    return sorted(found - {source})
