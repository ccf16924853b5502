"""A file's bytes, unpacked, and its text in UTF-8."""

import gzip
import io
import zlib
from pathlib import Path

from charset_normalizer import CharsetMatch, from_bytes

MOST_BYTES = 10**9
# What spreadsheets and programs save. Any other guess, on a short file, would be a wrong one.
ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252"]


def read_bytes(path: Path) -> bytes:
    """The file is read once, from the start, so that a pipe will do."""
    if path.is_dir() or not path.exists():
        raise ValueError(f"There is no file at {path}. Check the name and the folder.")
    check_size(path.stat().st_size, "is")
    content = path.read_bytes()
    if content.startswith(b"\x1f\x8b"):
        try:
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MOST_BYTES + 1)
        except (EOFError, gzip.BadGzipFile, zlib.error):
            raise ValueError(f"{path.name} is damaged or cut short. Make it again.") from None
    check_size(len(content), "unpacks to at least")
    return content


def check_size(size: int, verb: str) -> None:
    if size > MOST_BYTES:
        raise ValueError(
            f"The file {verb} {size / 1e9:.1f} GB, and the limit is {MOST_BYTES / 1e9:g} GB. "
            "Save only the label and score columns as CSV, or a random sample of the rows."
        )


def as_utf8(content: bytes) -> bytes:
    """The same text in UTF-8, with no byte-order mark."""
    found = find_encoding(content)
    if found is None or "\0" in str(found)[:10_000]:
        raise ValueError(
            "This is not a text file in a known encoding. Save it as UTF-8 CSV, or xlsx."
        )
    if not str(found) or str(found).isspace():
        raise ValueError(
            "The file is empty. It needs a row for each case, with a label and a score."
        )
    return content if found.encoding == "ascii" else str(found).encode()


def find_encoding(content: bytes) -> CharsetMatch | None:
    """The encoding, if it is a known one. `str` of the result is the text."""
    return from_bytes(content, cp_isolation=ENCODINGS, threshold=1).best()
