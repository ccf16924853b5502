"""An instructor's own small course, built again and again as they change it."""

import json
import mimetypes
import re
import subprocess
import sys
import threading
from functools import partial
from pathlib import Path
from urllib.request import ProxyHandler, build_opener
from zipfile import ZipFile

import nbformat
import pytest
from classroom import write_master
from project import CHAPTERS, MASTERS, all_text

from cutline.cli import main
from cutline_course.site import serving

pytestmark = pytest.mark.slow
SOLUTION = "return right / len(actual)"
FIRST = f"notebooks/exercises/{MASTERS[0].stem}"


class Course:
    def __init__(self, folder):
        main(["init", str(folder)])
        self.folder, self.site = folder, folder / "_build" / "html"
        self.config = (folder / "_config.yml").read_text("utf-8")

    def chapter(self, name, prose, *code):
        path = write_master(self.folder / "notebooks" / f"{name}.ipynb", *code)
        notebook = nbformat.read(path, 4)
        notebook.cells[:1] = map(nbformat.v4.new_markdown_cell, [f"# {name.title()}", prose])
        nbformat.write(notebook, path)

    def lists(self, *pages, root="book/progress", reference=()):
        chapters, others = (json.dumps([{"file": p} for p in part]) for part in (pages, reference))
        parts = f"- {{caption: A, numbered: 1, chapters: {chapters}}}\n"
        parts += f"- {{caption: B, chapters: {others}}}" * bool(reference)
        (self.folder / "_toc.yml").write_text(f"format: jb-book\nroot: {root}\nparts:\n{parts}")

    def configure(self, *changes):
        config = self.config
        for old, new in changes:
            assert old in config
            config = config.replace(old, new, 1)
        (self.folder / "_config.yml").write_text(config, "utf-8")

    def build(self, *options):
        main(["build", str(self.folder), *options])

    def page(self, name):
        return (self.site / f"{name}.html").read_text("utf-8")


@pytest.fixture
def own(tmp_path):
    return Course(tmp_path / "course")


def test_dropping_and_reordering_needs_only_the_contents(own):
    five, two = (f"notebooks/{CHAPTERS[n].stem}" for n in (4, 1))
    reference = [f"book/{p.stem}" for p in own.folder.glob("book/*.md") if p.stem != "welcome"]
    own.lists(five, two, root="book/welcome", reference=reference)
    own.build()
    chapter = re.sub("<[^>]+>", "", own.page(two))
    assert "2. The confusion matrix" in chapter
    assert "lecture of the omitted chapter “A first classifier and its accuracy”" in chapter
    assert re.findall(r"<td><p><a[^>]*href=\"\.\./(.*?)\.html", own.page("book/welcome")) == [
        five,
        two,
    ]
    assert set(re.findall(r">Chapter (\d+)<", own.page("book/glossary"))) == {"1", "2"}
    assert re.findall(r'"page": "(.*?)"', (own.site / "_static/course.js").read_text()) == [
        five,
        two,
    ]


def test_solutions_stay_out(own, capsys, monkeypatch):
    own.lists(FIRST, f"notebooks/exercises/{MASTERS[1].stem}")
    own.build()
    assert SOLUTION in all_text(own.site) and "WITH solutions" in capsys.readouterr().out
    own.lists(f"notebooks/exercises/{MASTERS[1].stem}")
    own.build("--no-solutions")
    assert not list(own.site.rglob(f"{MASTERS[0].stem}*"))

    own.lists(FIRST)
    monkeypatch.setattr(serving.SiteServer, "serve_forever", lambda _: None)
    main(["serve", str(own.folder), "--port", "0"])
    assert SOLUTION not in all_text(own.site)
    own.configure(("solutions: true", "solutions: false"))
    own.build()
    assert SOLUTION not in all_text(own.site)
    assert capsys.readouterr().out.count("Built without solutions") == 3


def test_every_fault_is_shown_at_its_cell(own):
    own.chapter("one", " ".join(f"[a](lost{n}.md)" for n in range(25)))
    write_master(
        own.folder / "notebooks/exercises/broken.ipynb", "@exercise(cases=[])\ndef f(x): 1"
    )
    master = nbformat.read(own.folder / f"{FIRST}.ipynb", 4)
    master.cells.append(nbformat.v4.new_markdown_cell("Last of all, [this](gone.md)."))
    nbformat.write(master, own.folder / f"{FIRST}.ipynb")
    own.lists("notebooks/one", "notebooks/exercises/broken", FIRST)
    with pytest.raises(SystemExit) as stop:
        own.build()
    said = str(stop.value)
    assert said.count("one.ipynb, cell 2 (“[a](lost0.md)") == 25
    assert f"{FIRST}.ipynb, cell {len(master.cells)} (“Last of all" in said
    assert "broken.ipynb" in said

    own.chapter("one", "", "1 / 0")
    own.chapter("two", "", "pass", "unknown")
    own.lists("notebooks/one", "notebooks/two")
    with pytest.raises(SystemExit, match=r"(?s)Cell 3 of one\.ipynb.*Cell 4 of two\.ipynb"):
        own.build()


def test_a_rebuild_reruns_only_a_chapter_whose_data_changed_and_restores_lost_files(own, capsys):
    own.chapter("one", "", "print(open('../data/n.csv').read())")
    own.chapter("two", "", "print(2)")
    own.lists("notebooks/one", "notebooks/two")
    (own.folder / "data").mkdir()
    (own.folder / "data" / "n.csv").write_text("before")
    own.build()
    capsys.readouterr()
    (own.folder / "data" / "n.csv").write_text("afterwards")
    (own.site / "notebooks" / "two.ipynb").unlink()
    own.build()
    assert re.findall(r"Ran (\S+)", capsys.readouterr().out) == ["one.ipynb"]
    assert "afterwards" in own.page("notebooks/one") and "afterwards" in own.page("slides/one")
    assert (own.site / "notebooks" / "two.ipynb").exists()


@pytest.mark.parametrize(("mode", "runs"), [("off", False), ("force", True)])
def test_other_ways_to_execute(own, mode, runs):
    own.chapter("one", "", "6 * 70707")
    own.lists("notebooks/one")
    own.configure(("execute_notebooks: cache", f"execute_notebooks: {mode}"))
    own.build()
    assert ["424242" in own.page(f"{kind}/one") for kind in ("notebooks", "slides")] == [runs, runs]


def start_server(site, port=0):
    server = serving.SiteServer(
        ("127.0.0.1", port), partial(serving.SiteFiles, directory=str(site))
    )
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server


def test_scripts_are_served_as_scripts_whatever_the_system_says(tmp_path, monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    (tmp_path / "a.js").touch()
    with start_server(tmp_path) as server:
        reply = build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{server.server_port}/a.js")
        server.shutdown()
    assert "javascript" in reply.headers["Content-Type"]


LAUNCH = """repository: {url: "https://github.com/school/course", branch: main}
launch_buttons:
  binderhub_url: https://mybinder.org
  colab_url: https://colab.example
  thebe: true
html:
  use_edit_page_button: true
"""
# As in a new Colab: all that Cutline needs is there, and Cutline is not.
RUN_WITHOUT_CUTLINE = """
import nbformat, sys
from IPython import InteractiveShell
shell = InteractiveShell.instance()
for cell in nbformat.read(sys.argv[1], 4).cells:
    if cell.cell_type == "code":
        shell.run_cell(cell.source).raise_error()
"""


def test_a_published_notebook_sets_itself_up(own, tmp_path, monkeypatch):
    own.chapter("one", "", "import cutline\nprint(cutline.__file__, open('n.csv').read())")
    (own.folder / "notebooks" / "n.csv").write_text("fetched")
    own.lists("notebooks/one", FIRST)
    own.configure(("html:\n", LAUNCH))
    own.build("--no-solutions")
    assert "blob/main/notebooks/one.ipynb" in own.page("notebooks/one")
    assert not re.search(r"mybinder\.org|colab\.example|/edit/", own.page(FIRST))

    with start_server(own.site) as server:
        address = f"  baseurl: http://127.0.0.1:{server.server_port}\n"
        own.configure(("html:\n", LAUNCH + address), ("solutions: true", "site_branch: pages"))
        own.build("--no-solutions")
        assert f"blob/pages/{FIRST}.ipynb" in own.page(FIRST)
        assert "course/pages?urlpath=tree/notebooks/one.ipynb" in own.page("notebooks/one")
        assert "edit/main/notebooks/one.ipynb" in own.page("notebooks/one")
        assert "initThebe" not in own.page("notebooks/one")
        wheel = own.site / (own.site / "binder/requirements.txt").read_text().partition("[")[0]
        assert not [name for name in ZipFile(wheel).namelist() if name.endswith(".ipynb")]

        library = tmp_path / "library"
        library.mkdir()
        for package in Path(nbformat.__file__).parents[1].iterdir():
            if "cutline" not in package.name:
                (library / package.name).symlink_to(package)
        monkeypatch.setenv("PYTHONPATH", str(library))
        for name, value in {
            "TARGET": library,
            "NO_DEPS": 1,
            "NO_INDEX": 1,
            "NO_CACHE_DIR": 1,
        }.items():
            monkeypatch.setenv(f"PIP_{name}", str(value))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        run = [sys.executable, "-S", "-c", RUN_WITHOUT_CUTLINE, own.site / "notebooks/one.ipynb"]
        said = subprocess.check_output(run, cwd=tmp_path, text=True)
        server.shutdown()
    assert f"{library / 'cutline' / '__init__.py'} fetched" in said
    notebook = nbformat.read(own.site / f"{FIRST}.ipynb", 4)
    assert f'site="{address.split()[1]}/"' in notebook.cells[0].source
    assert "Google Colab" in own.page("book/running")  # Although _toc.yml does not list it.
