"""Each column gets its role: as the user names it, by a well-known name, or for want of a rival.

`profiles` describes the columns. `guessing` chooses those that the user did not name, or asks.
"""

from dataclasses import dataclass

from cutline_report.reading.columns.guessing import guess_label, guess_score
from cutline_report.reading.columns.profiles import Profile, profile_columns
from cutline_report.reading.options import Options
from cutline_report.reading.table import Table, find_column


@dataclass
class Roles:
    label: Profile
    scores: list[Profile]
    predicted: Profile | None
    group: Profile | None
    weight: Profile | None
    unused: list[Profile]
    is_score_guessed: bool  # It was neither named nor has a well-known name.


def choose_columns(table: Table, options: Options) -> Roles:
    """With a --truth file, the labels come from that, and the scores from the first file."""
    columns = {column.place: column for column in profile_columns(table)}
    names_for_labels = table.truth_names or table.names

    def named(name: str | None, option: str) -> Profile | None:
        return columns[table.place_of(name, option)] if name else None

    predicted = named(options.predicted, "--predicted")
    group = named(options.group, "--group")
    weight = named(options.weight, "--weight")
    ids = named(options.id, "--id")
    score_places = [find_column(table.names, name, "--score") for name in options.score]
    scores = [columns[place] for place in dict.fromkeys(score_places)]
    picking = [named(name, "--where") for name in options.conditions]
    outputs = {predicted, *scores}
    taken = {*outputs, group, weight, ids, *picking}

    if options.label:
        label = columns[find_column(names_for_labels, options.label, "--label")]
    else:
        possible = [columns[place] for place in names_for_labels if columns[place] not in outputs]
        # A column called label may also serve to group or to pick the rows.
        free = [column for column in possible if column not in taken or column.named_as == "labels"]
        label = guess_label(free, scores)
    if label in outputs:
        raise ValueError("--label names the same column as another option. Give different ones.")
    taken.add(label)

    if not (scores or predicted):
        free = [columns[place] for place in table.names if columns[place] not in taken]
        scores = [guess_score(free, label, options.pos_label)]
    taken.update(scores)

    used_names = {column.name for column in taken if column}
    unused = {column.name: column for column in columns.values() if column.name not in used_names}
    is_guessed = not options.score and any(column.named_as != "scores" for column in scores)
    return Roles(label, scores, predicted, group, weight, list(unused.values()), is_guessed)
