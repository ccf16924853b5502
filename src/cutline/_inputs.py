"""The one place where labels, scores, weights and groups are checked."""

import warnings
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Names = tuple[str, str]
UNNAMED: Names = ("positive", "negative")
MOST_GROUPS = 30
NO_GROUP = "(missing)"


@dataclass(frozen=True)
class Cases:
    """Checked input, with one row per case. It has both classes, and no weight of 0."""

    is_positive: Array
    scores: Array
    weights: Array | None
    names: Names


@dataclass(frozen=True)
class Membership:
    """The groups' names, and for each case the number of its group in that list."""

    names: list[str]
    numbers: Array


def check_scores(
    y_true: ArrayLike,
    y_score: ArrayLike,
    pos_label: object,
    sample_weight: ArrayLike | None = None,
    *,
    name: str = "y_score",
) -> Cases:
    """Check true labels against scores."""
    columns = check_columns({"y_true": y_true, name: y_score, "sample_weight": sample_weight})
    labels = columns["y_true"]
    found = _labels_in(labels, "y_true")
    if _look_like_scores(found) and pos_label not in found:
        raise ValueError(
            f"y_true holds {_listed(found)}, which look like scores. "
            "Pass the true labels first and the scores second."
        )
    positive, names = _positive_class(found, pos_label)
    is_positive = labels == positive
    scores = _numbers(columns[name], name)
    weights = _weights(columns.get("sample_weight"))
    if weights is not None:
        kept = weights > 0
        is_positive, scores, weights = is_positive[kept], scores[kept], weights[kept]
    if is_positive.all() or not is_positive.any():
        raise ValueError(
            f"Every case{'' if weights is None else ' with a weight above 0'} is "
            f"{'positive' if is_positive.any() else 'negative'}, and both classes are needed to "
            "sweep a threshold. Add cases of the other class; train_test_split(..., stratify=y) "
            "keeps both in a small test set."
        )
    if _look_like_predictions(scores, found):
        warnings.warn(
            f"The values in {name} look like predictions, not scores, so the curve has a single "
            "corner. Pass the positive column of predict_proba, or decision_function.",
            stacklevel=3,
        )
    return Cases(is_positive, scores, weights, names)


def check_predictions(
    y_true: ArrayLike, y_pred: ArrayLike, pos_label: object, sample_weight: ArrayLike | None
) -> tuple[Array, Array, Array | None, Names]:
    """Check true labels against predicted ones: (is positive, is flagged, weights, names)."""
    columns = check_columns({"y_true": y_true, "y_pred": y_pred, "sample_weight": sample_weight})
    truths, guesses = (_labels_in(columns[name], name) for name in ("y_true", "y_pred"))
    _refuse_scores_as_labels(truths, guesses)
    if _are_written_differently(truths, guesses, guesses_are_bool=columns["y_pred"].dtype == bool):
        raise ValueError(
            f"y_true holds {_listed(truths)} but y_pred holds {_listed(guesses)}. "
            "Write both with the same labels."
        )
    positive, names = _positive_class(truths + _not_among(guesses, truths), pos_label)
    weights = _weights(columns.get("sample_weight"))
    return columns["y_true"] == positive, columns["y_pred"] == positive, weights, names


def check_groups(
    groups: ArrayLike, y_true: ArrayLike, y_score: ArrayLike, sample_weight: ArrayLike | None = None
) -> Membership:
    """The group of each case that `check_scores` keeps. Cases that have none form the last group.

    Categories keep their own order, and other values are sorted.
    """
    given = {"y_true": y_true, "y_score": y_score, "sample_weight": sample_weight}
    columns = check_columns({**given, "groups": groups})
    weights = _weights(columns.get("sample_weight"))
    found, numbers = _distinct(
        columns["groups"] if weights is None else columns["groups"][weights > 0]
    )
    named = [value for value in found if not _is_missing(value)]
    if len(named) > MOST_GROUPS:
        raise ValueError(
            f"groups has {len(named):,} different values, such as {_listed(named[:3])}, and at "
            f"most {MOST_GROUPS} can be compared. Is it an id or a measurement? Choose another "
            "column, join the rare values, or put numbers into bands with pandas.cut."
        )
    categories = list(getattr(getattr(groups, "dtype", None), "categories", []))
    if categories and all(value in categories for value in named):
        named.sort(key=categories.index)
    else:  # Numbers come first, and then text.
        named.sort(key=lambda value: (0, value) if isinstance(value, Real) else (1, str(value)))
    names = _group_names(named)
    if len(named) < len(found):
        names.append(NO_GROUP)
    places = [len(named) if _is_missing(value) else named.index(value) for value in found]
    return Membership(names, np.array(places, np.uint8)[numbers])


def check_columns(given: dict[str, Any]) -> dict[str, Array]:
    """Turn each argument into a flat array, and make sure that their rows line up."""
    if given.get("sample_weight") is None:  # It alone is optional.
        given = {name: values for name, values in given.items() if name != "sample_weight"}
    columns = {name: _column(values, name) for name, values in given.items()}
    if len({len(column) for column in columns.values()}) > 1:
        sizes = " and ".join(f"{name} has {len(column):,}" for name, column in columns.items())
        raise ValueError(f"The lengths differ: {sizes}. Give one value for each case in each.")
    indexed = [name for name, values in given.items() if hasattr(values, "iloc")]
    for name in indexed[1:]:
        if not given[name].index.equals(given[indexed[0]].index):
            raise ValueError(
                f"{indexed[0]} and {name} have different indexes, so pairing rows by position and "
                f"by index disagree. Use {name}.loc[{indexed[0]}.index] to pair by index, or "
                f"{name}.to_numpy() to pair by position."
            )
    return columns


def check_between(name: str, value: Any, low: float, high: float, *, ends: bool = True) -> float:
    """A finite number from `low` to `high`, the two themselves allowed if `ends`."""
    is_number = isinstance(value, int | float | np.integer | np.floating) and np.isfinite(value)
    if not (is_number and (low <= value <= high if ends else low < value < high)):
        if high == np.inf:
            span = f"of {low} or more" if ends else f"above {low}"
        else:
            span = f"from {low} to {high}" if ends else f"strictly between {low} and {high}"
        hint = " Write 95% as 0.95." if high == 1 else ""
        raise ValueError(f"{name} must be a number {span}, not {value!r}.{hint}")
    return float(value)


def check_threshold(threshold: Any) -> float:
    """The threshold as a float. Any number will do, infinity included, but not NaN."""
    if not isinstance(threshold, int | float | np.integer | np.floating) or np.isnan(threshold):
        raise ValueError(f"The threshold must be one number, such as 0.5, not {threshold!r}.")
    return float(threshold)


def check_whole(counts: ArrayLike) -> None:
    """Refuse counts that are fractions, since an interval needs to know how many were seen."""
    if np.any(np.mod(counts, 1)):
        raise ValueError(
            "An interval needs whole counts of observed cases, and these are fractions. "
            "Take it before at_prevalence, and with whole-number weights or none."
        )


def ranks_if_ordered(values: Any) -> Any:
    """Ordered categories as scores: 0 for the lowest, and so on. Rising numbers stay themselves."""
    is_one_column_frame = hasattr(values, "iloc") and values.shape[1:] == (1,)
    column = values.iloc[:, 0] if is_one_column_frame else values
    if not getattr(getattr(column, "dtype", None), "ordered", False):
        return values
    categories = column.dtype.categories
    if categories.dtype.kind in "iuf" and categories.is_monotonic_increasing:
        return column.astype(float)
    categorical = getattr(column, "cat", column)  # A Series keeps these methods under `cat`.
    return categorical.rename_categories(range(len(categories))).astype(float)


def _refuse_scores_as_labels(truths: list[Any], guesses: list[Any]) -> None:
    """Refuse scores in either column, given the distinct values of each."""
    only_guessed, only_true = _not_among(guesses, truths), _not_among(truths, guesses)
    # Whole numbers can be scores too, as ratings from 1 to 5 are against labels of 0 and 1.
    are_ratings = len(truths) == 2 and _is_binary(truths) and len(only_guessed) > 1
    if are_ratings or _look_like_scores(only_guessed):
        name, found = "y_pred", guesses
    elif _look_like_scores(only_true):
        name, found = "y_true", truths
    else:
        return
    raise ValueError(
        f"{name} holds {_listed(found)}, which look like scores, not labels. To apply a "
        "threshold to scores, use Sweep(y_true, y_score).at(threshold)."
    )


def _are_written_differently(truths: list[Any], guesses: list[Any], guesses_are_bool: bool) -> bool:
    """Whether the two columns seem to have different labels for the same classes."""
    only_guessed = _not_among(guesses, truths)
    spellings = {str(label).strip().casefold() for label in truths}
    is_respelled = any(str(label).strip().casefold() in spellings for label in only_guessed)
    # With one label in each column, it may just be that every guess is wrong.
    share_no_label = len(only_guessed) == len(guesses) and len(truths) + len(guesses) > 2
    only_guesses_are_bool = guesses_are_bool and not set(truths) <= {0, 1}
    return is_respelled or share_no_label or only_guesses_are_bool


def _not_among(labels: list[Any], others: list[Any]) -> list[Any]:
    known = set(others)
    return [label for label in labels if label not in known]


def _column(values: Any, name: str) -> Array:
    values = ranks_if_ordered(values) if "score" in name else values
    column = np.asarray(values)
    if column.dtype.kind == "U" and not isinstance(values, np.ndarray):
        column = np.asarray(values, dtype=object)  # NumPy would turn a NaN among words into "nan".
    if column.ndim == 2 and column.shape[1] == 1:
        column = column[:, 0]
    if column.ndim == 2 and "score" in name:
        raise ValueError(
            f"{name} has {column.shape[1]} columns, but one score a case is needed. From "
            "predict_proba, pick the positive class: "
            "probabilities[:, list(model.classes_).index(pos_label)]."
        )
    if column.ndim != 1:
        got = f"an array of shape {column.shape}" if column.ndim else type(values).__name__
        raise ValueError(f"{name} must be a list or one column, a value a case, not {got}.")
    if len(column) == 0:
        raise ValueError(f"{name} is empty. Check the filter or split that made it.")
    if isinstance(values, np.ma.MaskedArray):
        _refuse_rows(np.ma.getmaskarray(values).ravel(), name, "missing")
    return column


def _refuse_rows(bad: Array, name: str, fault: str) -> None:
    if bad.any():
        rows = np.flatnonzero(bad).tolist()
        values, positions = ("value", "position") if len(rows) == 1 else ("values", "positions")
        raise ValueError(
            f"{name} has {len(rows):,} {fault} {values}, at {positions} {_listed(rows)} "
            "(counting from 0). Correct those rows, or drop them from every column."
        )


def _is_missing(value: Any) -> bool:
    try:
        return value is None or bool(value != value) or value == ""
    except TypeError:  # pandas' NA is neither true nor false.
        return True


def _labels_in(labels: Array, name: str) -> list[Any]:
    """The distinct labels, none of them missing."""
    if labels.dtype == object:
        found = list(dict.fromkeys(labels.tolist()))
    else:
        # Two comparisons settle the usual case of two classes, with no sort.
        is_first = labels == labels[0]
        other = labels[is_first.argmin()]
        two = (is_first | (labels == other)).all()
        found = np.unique([labels[0], other] if two else labels).tolist()
    if any(map(_is_missing, found)):
        _refuse_rows(np.array([_is_missing(label) for label in labels]), name, "missing")
    return found


def _distinct(groups: Array) -> tuple[list[Any], Array]:
    """The distinct values, and each row's place among them."""
    if groups.dtype.kind not in "OUT":  # Not objects or text.
        found = np.unique(groups)
        return list(found), found.searchsorted(groups)
    values = groups.tolist()  # Text is slow to sort, and mixed values cannot be sorted at all.
    try:
        places = {value: place for place, value in enumerate(dict.fromkeys(values))}
    except TypeError:
        raise ValueError("groups must hold one name or number for each case.") from None
    return list(places), np.fromiter(map(places.__getitem__, values), np.intp, len(values))


def _group_names(values: list[Any]) -> list[str]:
    """Each value as text. Text is quoted if it would look blank, or like another group's name."""
    # One missing value turns a column of whole numbers into floats.
    names = [str(v).removesuffix(".0") if isinstance(v, Real) else str(v) for v in values]
    on_screen = [" ".join(name.split()) for name in names]  # A page collapses white space.
    for place, shown in enumerate(on_screen):
        is_unclear = shown in ("", NO_GROUP) or on_screen.count(shown) > 1
        if is_unclear and isinstance(values[place], str):
            names[place] = repr(names[place])
    return names


def _positive_class(found: list[Any], pos_label: Any) -> tuple[Any, Names]:
    """The positive label, and what to call the two classes."""
    if pos_label is None:
        if _is_binary(found):
            return 1, UNNAMED
        raise ValueError(
            f"The labels are {_listed(found)}. Say which one is the positive class, "
            f"as in pos_label={found[0]!r}."
        )
    is_one_value = np.ndim(pos_label) == 0
    # A batch of 0s with no 1 in it still has a confusion matrix.
    is_known = is_one_value and (pos_label in found or (pos_label == 1 and _is_binary(found)))
    if not is_known:
        raise ValueError(
            f"pos_label={pos_label!r} is not among the labels, which are {_listed(found)}. "
            "Pass one of them exactly as it is written there."
        )
    others = [label for label in found if label != pos_label]
    negative_name = str(others[0]) if len(others) == 1 else f"not {pos_label}"
    return pos_label, (str(pos_label), negative_name)


def _numbers(column: Array, name: str) -> Array:
    """Finite floats. Narrow floats keep their type, so that float32's 0.7 still reaches 0.7."""
    if column.dtype.kind in "OUST":  # Objects, text or bytes.
        _refuse_rows(np.array([_is_missing(value) for value in column]), name, "missing")
        text = [value for value in column.tolist() if isinstance(value, str | bytes)]
        if text:
            raise ValueError(
                f"{name} holds text, such as {text[0]!r}, where numbers are needed. Convert "
                "digits with pandas.to_numeric, and grades to an ordered pandas.Categorical. For "
                "labels, use Confusion.from_predictions."
            )
    elif column.dtype.kind not in "biuf":  # Booleans, integers or floats.
        raise ValueError(f"{name} holds {column.dtype} values. Convert them to real numbers.")
    if column.dtype.kind in "iu" and max(int(column.max()), -int(column.min())) > 2**53:
        raise ValueError(
            f"{name} holds whole numbers beyond 2**53, which floats cannot tell apart. "
            "Subtract the smallest from them all, or use their ranks."
        )
    try:
        numbers = column if column.dtype.kind == "f" else column.astype(float)
    except (TypeError, ValueError):
        raise ValueError(f"{name} must hold one plain number for each case.") from None
    if not np.isfinite(numbers).all():
        _refuse_rows(np.isnan(numbers), name, "missing")
        _refuse_rows(np.isinf(numbers), name, "infinite")
    return numbers


def _weights(column: Array | None) -> Array | None:
    if column is None:
        return None
    weights = _numbers(column, "sample_weight").astype(float)
    _refuse_rows(weights < 0, "sample_weight", "negative")
    with np.errstate(over="ignore"):
        if not np.isfinite(2 * weights.sum()):
            raise ValueError("The weights are too large to add up. Divide them all by the largest.")
    # Whole weights stand for repeated rows, so their counts stay whole.
    whole = (weights == np.floor(weights)).all() and weights.sum() <= 2**53
    return weights.astype(np.int64) if whole else weights


def _is_binary(found: list[Any]) -> bool:
    return set(found) <= {0, 1} or set(found) <= {-1, 1}


def _look_like_scores(found: list[Any]) -> bool:
    return any(isinstance(label, float | np.floating) and label % 1 for label in found)


def _look_like_predictions(scores: Array, labels: list[Any]) -> bool:
    if len(set(scores[:100].tolist())) > 2:  # Real scores give themselves away at once.
        return False
    values = set(np.unique(scores).tolist())
    return len(values) <= 2 and (_is_binary(list(values)) or values <= set(labels))


def _listed(values: list[Any], most: int = 10) -> str:
    shown = ", ".join(repr(v.item() if isinstance(v, np.generic) else v) for v in values[:most])
    return shown if len(values) <= most else f"{shown} and {len(values) - most:,} more"
