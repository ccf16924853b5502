"""The options of `cutline report`."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np

from cutline_report.reading.words import Choice, printable

DELIMITERS = {"tab": "\t", "\\t": "\t", "space": " "}


@dataclass
class Options:
    path: Path
    label: str | None
    score: list[str]
    pos_label: object
    sheet: str | None
    decimal: str | None
    threshold: float | None
    group: str | None
    weight: str | None
    where: list[str]
    predicted: str | None
    truth: Path | None
    id: str | None
    delimiter: str | None

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise ValueError(f'decimal must be "." or ",", not {self.decimal!r}.')
        if self.delimiter is not None and len(self.sign or "") != 1:
            raise ValueError("--delimiter must be one sign, or the word tab or space.")
        if (self.truth is None) != (self.id is None):
            raise ValueError("--truth and --id go together: --id names a column of both files.")
        if not all("=" in condition for condition in self.where):
            raise ValueError("--where needs a column and a value, as in --where split=test.")
        if self.threshold is not None and self.predicted and not self.score:
            raise ValueError("--threshold cuts scores. Add --score, or leave it out.")

    @property
    def sign(self) -> str | None:
        return DELIMITERS.get(self.delimiter or "", self.delimiter)

    @property
    def asked(self) -> list[str]:
        names = [self.label, *self.score, self.group, self.weight, self.predicted, self.id]
        return [name for name in names if name]

    @property
    def conditions(self) -> dict[str, list[str]]:
        """The values that --where allows in each column."""
        conditions: dict[str, list[str]] = {}
        for name, _, value in (condition.partition("=") for condition in self.where):
            conditions.setdefault(name.strip(), []).append(value.strip())
        return conditions

    def command(self, choice: Choice) -> str:
        """The same command, with one more choice made."""
        words = ["cutline", "report", str(self.path)]
        for one in fields(self)[1:]:
            option, given = f"--{one.name.replace('_', '-')}", getattr(self, one.name)
            values = given if isinstance(given, list) else [given] * (given is not None)
            for value in map(str, [choice.value] if option == choice.option else values):
                words += [f"{option}={value}"] if value.startswith("-") else [option, value]
        return printable(shlex.join(words))


def as_list(given: str | Sequence[str] | Mapping[str, object]) -> list[str]:
    if isinstance(given, Mapping):
        return [
            f"{name}={one}"
            for name, value in given.items()
            for one in np.atleast_1d(np.array(value, object))
        ]
    return [given] if isinstance(given, str) else list(given)
