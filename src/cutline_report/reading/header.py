"""Find the header among a table's first rows, below any title."""

import re
from collections import Counter

from cutline_report.reading.words import NO_SCORE, SCORE, TRUTH, YES, is_number, key, words

TOP = 200  # The rows that are looked at.


def find_header(rows: list[list[str]], asked: list[str]) -> tuple[int, list[str]]:
    """The row at which the data starts, and the header above it, if there is one."""
    filled = [[cell.strip() for cell in row if cell.strip()] for row in rows]
    width = Counter(len(row) for row in filled if len(row) > 1).most_common(1)
    wide = [n for n, row in enumerate(filled) if width and len(row) >= max(2, width[0][0] // 2)]
    numeric = [n for n in wide if any(map(is_number, filled[n]))]
    seen = Counter(key(cell) for n in numeric for cell in {*filled[n]} if not is_number(cell))

    def shape(n: int) -> tuple[str, ...]:
        return tuple(
            "number" if is_number(cell) else "class" if seen[key(cell)] > 1 else "text"
            for cell in filled[n]
        )

    def is_known(name: str) -> bool:
        is_usual = any(known.fullmatch(words(name)) for known in (TRUTH, SCORE))
        is_name = not is_number(name) and key(name) not in YES and seen[key(name)] < 2
        return is_name and (key(name) in map(key, asked) or (is_usual and " " not in name))

    def could_be_header(n: int) -> bool:
        # A header may hold numbers, as "label,0,1" does, but a title or a case is more likely to.
        for cell in filled[n]:
            if key(cell) in NO_SCORE or (is_number(cell) and not key(cell).isdecimal()):
                return n not in numeric and any(map(is_known, filled[n]))
        is_case = n in numeric or any(seen[key(cell)] > 1 for cell in filled[n])
        return not _is_rule(filled[n]) and (not is_case or any(map(is_known, filled[n])))

    # A title may hold numbers too, so the data starts with the first row of the usual shape.
    data = wide[0] + 1 if wide else 0
    if 2 * len(numeric) < len(wide) - 2 or not numeric:  # Labels and predictions may be all text.
        data = next((n + 1 for n in wide if any(map(is_known, filled[n]))), data)
    else:
        shapes = Counter(map(shape, numeric[::-1]))
        data = next(n for n in numeric if shape(n) == shapes.most_common(1)[0][0])
        # pandas heads nameless columns with 0, 1 and so on.
        is_counted = filled[0] == [*map(str, range(len(filled[0])))] and len(numeric) > 2
        if is_counted and numeric[0] == 0:
            columns = zip(*(rows[n] for n in numeric[1:]), strict=False)
            if any(all("." in cell for cell in column) for column in columns):
                return 1, rows[0]
    above = [n for n in wide if n < data and could_be_header(n)]
    if not above:
        return (wide[0] if wide else len(rows)), []
    header = max(above, key=lambda n: (n not in numeric and any(map(is_known, filled[n])), n))
    rules = [n for n in range(header + 1, min(header + 2, len(rows))) if _is_rule(filled[n])]
    return header + 1 + len(rules), [cell.strip() for cell in rows[header]]


def _is_rule(row: list[str]) -> bool:
    return bool(re.fullmatch(r"[-=:+ ]{3,}", "".join(row)))
