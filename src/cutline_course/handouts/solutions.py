"""Which masters' solutions a course shows, and how a hidden one's model answers are left out."""

import re
from pathlib import Path

from cutline_course import CourseError
from cutline_course.sources.contents import Contents
from cutline_course.sources.folders import find_masters

# Any drop-down but a hint: <details><summary>A model answer</summary>Because...</details>
MODEL_ANSWER = re.compile(
    r"<details\b[^>]*>(?!\s*<summary>\s*Hint).*?(</details>|\Z)", re.DOTALL | re.IGNORECASE
)


def shows_solutions(contents: Contents) -> bool:
    """What _config.yml chooses for the course as a whole."""
    choice = contents.setting("sphinx", "config", "solutions", default=True)
    if not isinstance(choice, bool) or _is_misplaced("solutions", contents):
        raise CourseError("In _config.yml, put `solutions: false` or `true` under sphinx, config.")
    return choice


def hidden_masters(contents: Contents) -> list[Path]:
    """The masters that _config.yml lists under `hide_solutions`."""
    names = contents.setting("sphinx", "config", "hide_solutions") or []
    if not isinstance(names, list) or _is_misplaced("hide_solutions", contents):
        raise CourseError(
            "In _config.yml, put a list such as `hide_solutions: [homework]` under sphinx, config."
        )
    try:
        return [find_masters(contents.course, str(name))[0] for name in names]
    except CourseError as error:
        raise CourseError(f"Check hide_solutions in _config.yml. {error}") from None


def _is_misplaced(setting: str, contents: Contents) -> bool:
    # A slip here is refused, since to ignore it would publish the solutions.
    return setting in contents.config or setting in (contents.setting("sphinx") or {})


def shows_solutions_of(master: Path, contents: Contents) -> bool:
    hidden = [path.name for path in hidden_masters(contents)]
    return shows_solutions(contents) and master.name not in hidden


def without_model_answers(markdown: str) -> str:
    return MODEL_ANSWER.sub("", markdown).rstrip()
