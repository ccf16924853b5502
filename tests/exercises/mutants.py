"""Make wrong versions of a function, each with one small change."""

import ast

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
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
TEXT = {"nan": ["0", "1"], "inf": ["1", "0"]}


def changed(node, **fields):
    return type(node)(**(dict(ast.iter_fields(node)) | fields))


def without_each(node, field):
    items = getattr(node, field)
    return [changed(node, **{field: items[:n] + items[n + 1 :]}) for n in range(len(items))]


def replacements(node, variables):
    match node:
        case ast.Compare(ops=ops):
            for n, op in enumerate(ops):
                for other in COMPARISONS.get(type(op), []):
                    yield changed(node, ops=[*ops[:n], other(), *ops[n + 1 :]])
        case ast.Constant(value=str(value)) if value.endswith("."):  # A docstring.
            return
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield from (ast.Constant(other) for other in (value + 1, value - 1, value * 1.02))
        case ast.Constant(value=str(value)):
            yield from map(ast.Constant, TEXT.get(value, [f"{value}?"]))
        case ast.Name(id="min" | "max" as name):
            yield changed(node, id="max" if name == "min" else "min")
        case ast.Name(id=name, ctx=ast.Load()) if name in variables:
            yield from (changed(node, id=other) for other in variables)
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign():
            yield from (changed(node, op=other()) for other in OPERATORS.get(type(node.op), []))
            if not isinstance(node, ast.AugAssign):
                yield from getattr(node, "values", None) or [node.left, node.right]
        case ast.Subscript(ctx=ast.Load()):
            yield from (changed(node, slice=ast.Constant(place)) for place in (0, -1))
        case ast.UnaryOp():
            yield node.operand
        case ast.IfExp():
            yield node.body
        case ast.If():
            yield changed(node, test=ast.Constant(False))
        case ast.List(ctx=ast.Load()) | ast.Tuple(ctx=ast.Load()):
            yield from without_each(node, "elts")
        case ast.comprehension():
            yield from without_each(node, "ifs")
        case ast.Call():
            yield from without_each(node, "keywords")
            if getattr(node.func, "id", "") in ("sorted", "round", "set", "abs"):
                first = node.args[0]
                yield ast.Call(ast.Name("list"), [first], []) if node.func.id == "sorted" else first


def mutants(source):
    """The source of each version that differs from this one in its text."""
    tree = ast.parse(source)
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    variables = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    variables |= {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    found = set()
    for parent in list(ast.walk(tree)):
        for field, own in list(ast.iter_fields(parent)):
            for place, node in enumerate(own if isinstance(own, list) else [own]):
                for new in replacements(node, variables):
                    swapped = [*own[:place], new, *own[place + 1 :]] if own is not node else new
                    setattr(parent, field, swapped)
                    found.add(ast.unparse(tree))
            setattr(parent, field, own)
    return sorted(found - {ast.unparse(tree)})
