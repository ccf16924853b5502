"""Find a course's files, and start a new course from the packaged one."""

import shutil
from pathlib import Path

from cutline.exercises._stock import stock_course
from cutline_course import CourseError
from cutline_course.installed import full_version, package_fingerprint

COURSE_PARTS = ("_config.yml", "_toc.yml", "LICENSE.md", "book", "notebooks")


def require_course(folder: Path) -> Path:
    """The folder's full path, once it is known to hold a course."""
    for name in ("_config.yml", "_toc.yml"):
        if not (folder / name).is_file():
            raise CourseError(
                f"{folder.resolve()} is not a course: it has no {name}. "
                "Name the course's folder, or make one with: cutline init DIR"
            )
    return folder.resolve()


def find_course(course: Path | None) -> Path:
    """This course, or else the current folder's or the packaged one. It must have masters."""
    if course is None:
        here = Path()
        course = here if (here / "notebooks" / "exercises").is_dir() else stock_course()
    if not find_masters(course):
        raise CourseError(f"{course} has no notebooks in notebooks/exercises. Check --course.")
    return course.resolve()


def find_masters(course: Path, name: str | None = None) -> list[Path]:
    """All of a course's masters, or the one with this name."""
    masters = sorted(course.glob("notebooks/exercises/*.ipynb"))
    if name is None:
        return masters
    wanted = Path(name).name.lower()  # A path will do, and so will any capitals.
    named = [master for master in masters if wanted in (master.stem.lower(), master.name.lower())]
    if named:
        return named
    known = ", ".join(master.stem for master in masters)
    raise CourseError(f"There is no assignment {name!r}. Choose from: {known}.")


def init(folder: Path) -> None:
    """Copy the packaged course into a new or empty folder."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise CourseError(f"{folder} is not an empty folder. Name a new one; nothing was changed.")
    folder.mkdir(parents=True, exist_ok=True)
    litter = shutil.ignore_patterns(".*", "__pycache__", "ruff.toml")
    for part in COURSE_PARTS:
        source = stock_course() / part
        # `copyfile` leaves the permissions behind, since an installed file may be read-only.
        if source.is_dir():
            shutil.copytree(source, folder / part, ignore=litter, copy_function=shutil.copyfile)
        else:
            shutil.copyfile(source, folder / part)
    _record_version(folder / "_config.yml")
    print(f'The course is in {folder}. To read it: cutline serve "{folder}"')


def _record_version(config: Path) -> None:
    comment = f"# This course was made by {full_version()}.\n"
    config.write_bytes(comment.encode() + config.read_bytes())


def output_cache(build_folder: Path) -> Path:
    """Where chapters' outputs are kept between builds."""
    # The outputs hold the figures' scripts, so each version of the code has its own cache.
    return build_folder / ".jupyter_cache" / package_fingerprint()
