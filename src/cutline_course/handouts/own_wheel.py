"""Pack the installed Cutline as a wheel, so that other machines run this very version."""

from importlib.metadata import distribution
from pathlib import Path

from wheel.wheelfile import WheelFile

from cutline.exercises._stock import stock_course, stock_masters
from cutline_course.handouts.data_files import named_files
from cutline_course.installed import LIBRARY, package_files
from cutline_course.sources.notebooks import read_notebook

# The file WHEEL, which tells pip that this is pure Python, for any platform.
WHEEL_FILE = "Wheel-Version: 1.0\nGenerator: cutline\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def wheel_name() -> str:
    return f"cutline-{distribution('cutline').version}-py3-none-any.whl"


def write_wheel(folder: Path, *, solutions: bool) -> Path:
    """Write the wheel into this folder, and give its path.

    `solutions` adds the stock masters, in which `check` looks up an exercise by its name.
    """
    installed = distribution("cutline")
    target = folder / wheel_name()
    with WheelFile(target, "w") as wheel:
        for file in package_files():
            wheel.write(str(file), file.relative_to(LIBRARY).as_posix())
        if solutions:
            for file in _stock_masters_and_their_data():
                name = file.relative_to(stock_course()).as_posix()
                wheel.write(str(file), f"cutline/_stock_course/{name}")
        dist_info = f"cutline-{installed.version}.dist-info"
        wheel.writestr(f"{dist_info}/WHEEL", WHEEL_FILE)
        for name in ("METADATA", "entry_points.txt"):
            wheel.writestr(f"{dist_info}/{name}", installed.read_text(name) or "")
    return target


def _stock_masters_and_their_data() -> list[Path]:
    masters = set(stock_masters().values())
    files = set(masters)
    for master in masters:
        named = named_files(read_notebook(master), master.parent)
        files |= {file for file in named if file.parent == master.parent}
    return sorted(files)
