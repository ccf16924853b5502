"""The options of `cutline report`."""

import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np

from cutline_report.reading.spelling import printable

DELIMITER_NAMES = {"tab": "\t", "\\t": "\t", "space": " "}


class Choice(ValueError):
    """The user must choose. The message gains a command to copy, with this option and value.

    The value replaces any that the option had, or only the name `instead_of`.
    """

    def __init__(self, message: str, option: str, value: str, instead_of: str = "") -> None:
        super().__init__(message)
        self.option, self.value, self.instead_of = option, value, instead_of

    def applied_to(self, values: list[str]) -> list[str]:
        if not self.instead_of:
            return [self.value]
        if self.option == "--where":
            conditions = (value.partition("=") for value in values)
            return [f"{self._renamed(name.strip())}={value}" for name, _, value in conditions]
        return [self._renamed(value) for value in values]

    def _renamed(self, name: str) -> str:
        return self.value if name == self.instead_of else name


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
        return DELIMITER_NAMES.get(self.delimiter or "", self.delimiter)

    @property
    def asked(self) -> list[str]:
        """The column names that the user gave. They help to find the header and the sheet."""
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
            listed = given if isinstance(given, list) else [given]
            values = [str(value) for value in listed if value is not None]
            if option == choice.option:
                values = choice.applied_to(values)
            for value in values:
                value = re.sub(r"\s", " ", value)  # To us, a line break in a name is a space.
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
