"""Pack the installed Cutline as a wheel, so that other machines run this very version."""

from importlib.metadata import distribution
from pathlib import Path

from wheel.wheelfile import WheelFile

from cutline.exercises._stock import stock_masters
from cutline_course.installed import LIBRARY, package_files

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
            for master in sorted(set(stock_masters().values())):
                wheel.write(str(master), f"cutline/_stock_course/notebooks/exercises/{master.name}")
        dist_info = f"cutline-{installed.version}.dist-info"
        wheel.writestr(f"{dist_info}/WHEEL", WHEEL_FILE)
        for name in ("METADATA", "entry_points.txt"):
            wheel.writestr(f"{dist_info}/{name}", installed.read_text(name) or "")
    return target
