"""Name the kinds of input, and of result, for which a function may need code of its own."""

import math


def is_number(value):
    return isinstance(value, int | float) and not isinstance(value, bool)


def is_labelled_pair(value):
    return isinstance(value, list) and len(value) == 2 and not is_number(value[0])


def kinds_of_value(value):
    if not is_number(value):
        return {f"a {type(value).__name__}"}
    holds = {
        "zero": value == 0,
        "a negative": value < 0,
        "a fraction": 0 < value % 1 < 1,
        "a number over 1": value > 1,
        "infinity": math.isinf(value),
        "NaN": math.isnan(value),
    }
    return {kind for kind in holds if holds[kind]}


def kinds_of_labels(labels):
    classes = set(labels) - {"", "NA"}
    holds = {
        "one class only": len(classes) == 1,
        "only positives": classes == {True},
        "only negatives": classes == {False},
        "over two classes": len(classes) > 2,
        "a missing label": classes != set(labels),
    }
    return {kind for kind in holds if holds[kind]}


def kinds_of_numbers(numbers):
    holds = {
        "ties": len(set(numbers)) < len(numbers),
        "one value throughout": len(set(numbers)) == 1,
    }
    return {kind for kind in holds if holds[kind]}


def kinds_of(value):
    if not isinstance(value, list):
        return kinds_of_value(value)
    if not value:
        return {"nothing"}
    kinds = {"a single item"} if len(value) == 1 else set()
    if all(map(is_labelled_pair, value)):
        labels, numbers = map(list, zip(*value, strict=True))
        return kinds | kinds_of(labels) | kinds_of(numbers)
    kinds = kinds.union(*map(kinds_of, value))
    if all(map(is_number, value)):
        return kinds | kinds_of_numbers(value)
    return kinds if isinstance(value[0], list) else kinds | kinds_of_labels(value)


def kinds_of_result(result):
    if isinstance(result, list):
        return set().union(*map(kinds_of_result, result)) if result else {"nothing"}
    return kinds_of_value(result) & {"zero", "a negative", "infinity", "NaN"}


def kinds_of_case(parameters, arguments, result):
    """Phrases such as "scores has ties"."""
    kinds = {f"the result has {kind}" for kind in kinds_of_result(result)}
    for name, value in zip(parameters, arguments, strict=True):
        kinds |= {f"{name} has {kind}" for kind in kinds_of(value)}
    return kinds
