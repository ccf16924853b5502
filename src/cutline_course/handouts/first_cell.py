"""The code of a handout's first cell. It may run where Cutline is not installed.

All that follows this docstring is copied into the notebook.
"""

# @title Run this first: it gets Cutline and this notebook's data, if they are missing


def _get_ready(site: str, wheel: str, files: dict[str, str]) -> None:
    import importlib.util
    import subprocess
    import sys
    from pathlib import Path
    from urllib.request import urlopen

    help_page = f"{site}book/running.html" if site else "the site's page “Running it yourself”"

    class NotReady(Exception):
        def _render_traceback_(self) -> list[str]:  # Jupyter shows this in place of a traceback.
            return [str(self)]

    def has_cutline() -> bool:
        importlib.invalidate_caches()
        found = importlib.util.find_spec("cutline")
        return bool(found and found.origin)  # A plain folder called cutline has no origin.

    def require(file: str, address: str) -> None:
        if Path(file).exists():
            return
        try:
            content = urlopen(site + address, timeout=60).read()
        except (OSError, ValueError):
            where = f"could not be fetched from {site}" if site else "is not here"
            raise NotReady(
                f"This notebook needs the file {file}, which {where}.\nDownload it from your "
                "course's site, put it beside this notebook, and run this cell again.\n"
                f"To learn how, see {help_page}."
            ) from None
        Path(file).parent.mkdir(parents=True, exist_ok=True)
        Path(file).write_bytes(content)

    if not has_cutline():
        require(wheel, f"_static/{wheel}")
        print("Installing Cutline. This may take a few minutes.")
        # Only ever from this file: a package called cutline on a public index is not this one.
        pip = [sys.executable, "-m", "pip", "install", "--quiet", f"./{wheel}[chapters]"]
        run = subprocess.run(pip, capture_output=True, text=True, errors="replace")
        if run.returncode:
            raise NotReady(
                f"Cutline could not be installed. Delete {wheel}, and see {help_page}.\n"
                f"pip said: {run.stderr.strip()[-600:]}"
            )
        if not has_cutline():
            raise NotReady("Cutline is now installed. Restart the kernel, and run this cell again.")
        print("Cutline is installed.")
    for file, address in files.items():
        require(file, address)
