"""Read MNIST from the files in which it is published."""

import csv
import gzip
import math
import struct
import zlib
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from cutline._inputs import Array

COLUMNS = ["label", *(f"pixel{number}" for number in range(784))]


def read_idx_folder(folder: Path, split: str) -> tuple[Array, Array]:
    """The images and labels of one split."""
    prefix = {"train": "train", "test": "t10k"}[split]
    images = _read_idx(folder, f"{prefix}-images", (28, 28))
    labels = _read_idx(folder, f"{prefix}-labels", ())
    if len(images) != len(labels):
        raise ValueError(
            f"{folder} has {len(images):,} images but {len(labels):,} labels. "
            "Take both files from the same copy of MNIST."
        )
    return images.reshape(-1, 784), labels


def _read_idx(folder: Path, stem: str, item_shape: tuple[int, ...]) -> Array:
    """The array in an IDX file: a magic number, the size of each dimension, and then bytes."""
    rank = 1 + len(item_shape)
    # Copies differ in whether a dot or a dash comes before "idx".
    paths = sorted(path for path in folder.glob(f"{stem}?idx{rank}-ubyte*") if path.is_file())
    if not paths:
        raise ValueError(
            f"{folder} has no {stem}-idx{rank}-ubyte. Give the folder that holds MNIST's IDX "
            "files, or the path of a CSV file."
        )
    damaged = ValueError(f"{paths[0]} is cut short or is not an MNIST file. Download it again.")
    content = paths[0].read_bytes()
    try:
        content = gzip.decompress(content) if paths[0].suffix == ".gz" else content
        magic, *shape = struct.unpack_from(f">{1 + rank}I", content)
    except (EOFError, gzip.BadGzipFile, struct.error, zlib.error):
        raise damaged from None
    values = np.frombuffer(content, np.uint8, offset=4 * (1 + rank))
    if magic != 0x800 + rank or tuple(shape[1:]) != item_shape or len(values) != math.prod(shape):
        raise damaged
    return values.reshape(shape)


def read_csv(path: Path) -> tuple[Array, Array]:
    """The images and labels of a table laid out as Kaggle's train.csv is."""
    import pandas as pd

    if not path.is_file():
        raise ValueError(f"There is nothing at {path}. Give a CSV file or a folder of IDX files.")
    layout = "The first row must name the columns label, pixel0, ..., pixel783."
    try:
        table = pd.read_csv(path, sep=None, engine="python", encoding="utf-8-sig")
    except (BadZipFile, EOFError, gzip.BadGzipFile, zlib.error):
        raise ValueError(f"{path} is a damaged archive. Download it again.") from None
    except (ValueError, csv.Error) as error:
        raise ValueError(f"{path} is not a UTF-8 CSV file ({error}). {layout}") from None
    table = table.rename(columns=lambda name: name.strip().lower()).dropna(how="all")
    if missing := [name for name in COLUMNS if name not in table]:
        raise ValueError(f"{path} has no column {missing[0]!r}. {layout}")
    if repeated := [name for name in table.columns[table.columns.duplicated()] if name in COLUMNS]:
        raise ValueError(f"{path} has more than one column {repeated[0]!r}. Keep one of them.")
    if table.empty:
        raise ValueError(f"{path} has column names but no images. Add a row for each image.")
    values = table[COLUMNS].apply(pd.to_numeric, errors="coerce").to_numpy(float)
    largest = [9] + [255] * 784  # For the label, and then for each pixel.
    valid = (values >= 0) & (values <= largest) & (values == np.floor(values))
    if not valid.all():
        row, column = np.argwhere(~valid)[0]
        value = table[COLUMNS[column]].iloc[row]
        raise ValueError(
            f"{path}, image {row + 1}: {COLUMNS[column]} is "
            f"{'missing' if pd.isna(value) else value}. "
            "Labels must be whole numbers from 0 to 9, and pixels from 0 to 255."
        )
    return values[:, 1:].astype(np.uint8), values[:, 0].astype(np.uint8)
