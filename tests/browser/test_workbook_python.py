"""Python in the page."""

import pytest
from browser.editors import box, paste, press, submit
from classroom import assignment, cell, solved, write_master
from exercises import scenarios
from playwright.sync_api import expect
from project import CHAPTERS, MASTERS, PYODIDE

from cutline.cli import main

RIGHT = cell(solved(MASTERS[0]), "accuracy").source


def acting_out(name, table, results):
    """Code that gives a declared mistake's results."""
    return f"""from math import inf, nan
def {name}(*case):
    result = {results!r}[{table["cases"]!r}.index(list(case))]
    return 1 / 0 if result == "<raised an exception>" else result"""


# The labs and the project come last, and are done in a notebook.
@pytest.mark.parametrize("master", MASTERS[: len(CHAPTERS)], ids=lambda path: path.stem)
def test_solutions_pass_and_mistakes_get_their_messages(exercises, master):
    page, answers = exercises(master), solved(master)
    boxes = page.locator(".cutline-exercise")
    names = boxes.evaluate_all("all => all.map(e => e.dataset.exercise)")
    assert len(names) >= 2
    elsewhere = len(assignment(master).checks) - len(names)
    assert page.get_by_text("so do it in the student notebook").count() == elsewhere
    expect(page.get_by_text("also tries some hidden cases")).to_be_visible()
    for name in names:
        root, table = box(page, name), assignment(master).checks[name].key
        message, results = next(iter(table["mistakes"].items()))
        said = submit(root, acting_out(name, table, results))
        expect(said).to_contain_text(message.replace("`", ""))
        expect(submit(root, cell(answers, name).source)).to_have_attribute("data-state", "passed")


def test_the_page_gives_the_graders_verdicts(exercises):
    page = exercises(scenarios.MASTER)
    for scenario, (answers, verdicts) in scenarios.SCENARIOS.items():
        results = [
            submit(box(page, name), code) for name, code in (scenarios.RIGHT | answers).items()
        ]
        assert [r.get_attribute("data-state") == "passed" for r in results] == verdicts, scenario
        if scenario == "a hidden builtin":
            expect(results[-1]).to_contain_text("has hidden Python's own max")


def test_nothing_loads_until_the_first_run(exercises):
    page, asked = exercises(), []
    page.context.on("request", lambda request: asked.append(request.url))
    page.reload(wait_until="networkidle")
    assert asked
    assert not [url for url in asked if "pyodide" in url or "worker" in url]
    box(page).get_by_role("textbox").press("Control+Enter")
    expect(box(page).get_by_role("progressbar")).to_be_visible()
    expect(box(page).get_by_role("status")).to_contain_text("Not attempted", timeout=90_000)
    assert [url for url in asked if url.endswith("pyodide.asm.wasm")]
    assert not [url for url in asked if "numpy" in url]


def test_runaway_code_is_stopped_and_its_output_is_kept(exercises):
    page = exercises()
    first, last = box(page), box(page, "weakest_class")
    paste(first, RIGHT)
    for loop in ["while True: print('x')", "while True: time.sleep(1)", "sum(range(10**12))"]:
        paste(last, f"import time\nprint('before')\n{loop}")
        last.get_by_role("button", name="Run").click()
        expect(last.locator(".printed")).to_contain_text("before", timeout=90_000)
        expect(last.get_by_role("status")).to_contain_text("Running")
        # This check is asked for while the other runs.
        expect(press(first)).to_have_attribute("data-state", "passed")
        expect(last.get_by_role("status")).to_contain_text("Stopped after 5 seconds")
        expect(last.locator(".printed")).to_contain_text("before")


def test_each_run_starts_afresh_and_errors_are_explained(exercises):
    root = box(exercises())
    submit(root, "import builtins\nbuiltins.a = b = print('<img src=x>')\n6 * 7", "Run")
    expect(root.locator(".printed")).to_have_text("<img src=x>\n42")
    for name in "ab":
        expect(submit(root, name)).to_contain_text("NameError")
    expect(submit(root, "def accuracy(:")).to_contain_text("SyntaxError")
    for line, lacking in [("import pandas", "pandas"), ("%timeit 1", "%timeit")]:
        expect(submit(root, f"{line}\n{RIGHT}")).to_contain_text(f"This page has no {lacking}")
        expect(root.locator(".standing")).to_be_empty()


def test_where_python_cannot_start(visit, site, exercises):
    from_disk = visit((site / "notebooks" / "exercises" / f"{MASTERS[0].stem}.html").as_uri())
    result = submit(box(from_disk), RIGHT)
    expect(result).to_contain_text("from the disk")
    expect(result.get_by_role("button", name="Download the notebook")).to_be_visible()

    page = exercises(console=False)
    for files, answer in [
        ("**/pyodide/*", lambda route: route.abort()),
        ("**/*.wasm", lambda route: route.fulfill(status=404, body="Not found")),
        ("**/python_stdlib.zip", lambda route: route.fulfill(status=404, body="Not found")),
    ]:
        page.context.route(files, answer)
        expect(submit(box(page), RIGHT)).to_contain_text("Check your network")
        page.context.unroute(files)
    wasm = PYODIDE / "pyodide.asm.wasm"
    page.context.route("**/*.wasm", lambda r: r.fulfill(path=wasm, content_type="text/plain"))
    expect(press(box(page))).to_have_attribute("data-state", "passed")


def test_an_audit_reads_its_data_or_says_that_it_cannot(exercises):
    master, name = MASTERS[14], "excess_false_alarms"
    page, right = exercises(master, console=False), cell(solved(master), name).source
    root = box(page, name)
    for answer in [
        lambda route: route.abort(),
        lambda route: route.fulfill(status=404, body="Not found"),
        lambda route: route.fulfill(content_type="text/html", body="<h1>Sign in</h1>"),
    ]:
        page.context.route("**/compas_counts.csv", answer)
        expect(submit(root, right)).to_contain_text("compas_counts.csv could not be fetched")
        expect(root.locator(".standing")).to_be_empty()
        page.context.unroute("**/compas_counts.csv")
    expect(submit(root, "open('compas_counts.csv', 'w').close()", "Run")).to_contain_text("It ran")
    expect(submit(root, right)).to_have_attribute("data-state", "passed")


OWN = """from cutline.exercises import exercise

@exercise(
    cases=[([1, 1, 0], [1, 0, 0]), ([1, 0], [1, 1])],
    hidden=[([1, 1, 1, 1], [0, 0, 0, 1])],
    mistakes={"That is a count.": lambda actual, flagged: np.dot(actual, flagged)},
    points=3,
)
def recall(actual, flagged):
    return np.dot(actual, flagged) / np.sum(actual)"""


def test_an_instructors_own_exercise_with_numpy(visit, serve, tmp_path):
    course = tmp_path / "course"
    main(["init", str(course)])
    write_master(course / "notebooks/exercises/homework.ipynb", "import numpy as np", OWN)
    chapters = "[{file: notebooks/exercises/homework}, {file: notebooks/exercises/%s}]"
    toc = f"format: jb-book\nroot: book/progress\nchapters: {chapters % MASTERS[1].stem}"
    (course / "_toc.yml").write_text(toc)
    main(["build", str(course), "--pyodide", str(PYODIDE)])
    site = serve(course / "_build" / "html")

    page = visit(f"{site}/notebooks/exercises/{MASTERS[1].stem}.html")
    paste(box(page, "recall"), "# The book's own recall.")
    page.goto(f"{site}/notebooks/exercises/homework.html")
    root, count = box(page, "recall"), "def recall(a, f):\n    return (np.array(a) * f).sum()"
    expect(root).to_contain_text("def recall(actual, flagged):")
    expect(submit(root, count)).to_contain_text("That is a count.")
    expect(submit(root, f"{count} / sum(a)")).to_have_attribute("data-state", "passed")
    with page.expect_download() as download:
        page.get_by_role("button", name="with my answers").click()
    download.value.save_as(tmp_path / "class" / "ann" / download.value.suggested_filename)
    main(
        ["grade", str(tmp_path / "class"), "--course", str(course), "--out", str(tmp_path / "out")]
    )
    assert (tmp_path / "out" / "grades.csv").read_text("utf-8").endswith("ann,homework,3,3,,,,0\n")

    page.goto(f"{site}/book/progress.html")
    expect(page.locator(".overview tbody a")).to_have_text(["1 of 1", "0 of 3"])
    page.goto(f"{site}/notebooks/exercises/{MASTERS[1].stem}.html")
    expect(box(page, "recall")).to_contain_text("The book's own recall.")
