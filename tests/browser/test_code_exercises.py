"""Code exercises in the page. Python takes seconds to start, so each test does much with it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import page_checks as checks
from tests.browser.built import EDITIONS, PAGES, PHONE, SITE, edition_of, markup
from tests.browser.exercising import CHAPTER, FUNCTION, ID, RIGHT, WRONG, Exercise, solutions_of
from tests.exercises.notebooks import CHAPTERS, exercises_of

PAGE = f"book/{CHAPTER}.html"
BOX = re.compile(r'<div class="code-exercise" .*?class="code-exercise-note">.*?</div>', re.S)


def test_every_solution_is_correct_and_a_wrong_answer_to_every_exercise_is_wrong(tabs, tab, site):
    """The boxes of all the chapters are put into one page, so that one Python marks them."""
    boxes = [box for chapter in CHAPTERS for box in BOX.findall(markup(f"book/{chapter}.html"))]
    solutions = {id: code for chapter in CHAPTERS for id, code in solutions_of(chapter).items()}
    assert len(boxes) == len(solutions) >= 18
    gathered = BOX.sub("", markup(PAGE)).replace("</article>", "".join(boxes) + "</article>")
    tabs.route(site + PAGE, lambda route: route.fulfill(content_type="text/html", body=gathered))
    page = tab(PAGE)
    for id, solution in solutions.items():
        exercise = Exercise(page, id)
        name = exercise.box.get_attribute("data-function")
        assert exercise.run() == "not attempted", exercise.status.inner_text()
        assert exercise.run(solution) == "correct", exercise.status.inner_text()
        spoilt = f"def {name}(*case, right={name}):\n    return np.add(right(*case), 1)"
        assert exercise.run(solution.partition("ll.check(")[0] + spoilt) == "wrong", id
        assert f"{id}: not right yet" in exercise.status.inner_text()


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_each_code_exercise_has_a_box(site, edition, chapter):
    ids = re.findall(r'data-exercise="([^"]+)"', markup(f"{edition or 'book/'}{chapter}.html"))
    assert ids == [exercise.label for exercise in exercises_of(chapter) if exercise.kind == "code"]


def test_what_a_reader_may_run(tab):
    page = tab(PAGE)
    exercise, other = Exercise(page), Exercise(page, "knn-leave-one-out")
    bare = re.sub(r"ll\.check\(.*", "", RIGHT)

    for code in (bare, RIGHT + f"\nll.check('{ID}', {FUNCTION})", RIGHT.replace(FUNCTION, "mine")):
        assert exercise.run(code) == "correct"
        assert exercise.box.inner_text().count("correct on all") == 1
    page.keyboard.press("Shift+Tab")
    page.keyboard.type("#")
    assert (exercise.result, exercise.status.inner_text()) == (None, "")

    # Neither the function, nor a change to numpy, outlives its run.
    assert exercise.run("np.argsort = np.bincount = 3") == "not attempted"
    assert f"no function called {FUNCTION}" in exercise.status.inner_text()
    assert exercise.run(bare) == "correct"

    exercise.run(f"print('<img src=x>')\n\ndef {FUNCTION}(X, y, x, k):\n    return y['<b>']")
    assert exercise.printed.text_content() == "<img src=x>\n"
    assert f"Line 4, in {FUNCTION}\n    return y['<b>']" in exercise.status.inner_text()
    assert exercise.box.locator(".cm-faultyLine").text_content() == "    return y['<b>']"
    assert exercise.box.locator("img[src=x], b").count() == 0

    assert exercise.run("import scipy.stats") == "wrong"
    assert "scipy needs the notebook" in exercise.status.inner_text()
    exercise.run("for i in range(10**5): print(i)")
    assert exercise.printed.text_content().endswith("199\n[The rest of the output is cut.]\n")

    # A verdict that arrives after an edit is about other code.
    exercise.write(f"import time; time.sleep(1)\n{bare}")
    page.keyboard.press("Control+Enter")
    page.keyboard.type("x")
    other.button("run").click()
    assert (exercise.wait(), other.wait()) == (None, "not attempted")


def test_runaway_code_is_stopped_and_the_next_run_works(tab):
    page = tab(PAGE)
    page.clock.install()
    exercise = Exercise(page)
    place = exercise.button("reset").bounding_box()["x"]
    exercise.write("print('begun')\nwhile True: pass")
    exercise.button("run").click()
    exercise.printed.get_by_text("begun").wait_for()
    assert (
        exercise.button("reset").bounding_box()["x"] == place
    )  # so a late click on Stop does not reset
    page.clock.fast_forward(15_000)
    assert exercise.wait() == "wrong"
    assert "Stopped after 15 seconds" in exercise.status.inner_text()
    assert exercise.run("kept = []\nwhile True: kept.append(bytes(10**8))") == "wrong"
    assert "ran out of memory" in exercise.status.inner_text()
    assert exercise.run(RIGHT) == "correct"


def test_a_failed_download_is_retried_and_both_editions_use_the_one_copy(tabs, site):
    page, fetched = tabs.new_page(), []
    tabs.on("request", lambda request: fetched.append(request.url))
    page.goto(site + PAGE)
    exercise = Exercise(page)
    exercise.write("print('begun')\nwhile True: pass")
    assert [url for url in fetched if "_runtime/" in url] == [f"{site}_runtime/codemirror.js"]

    for failure in (lambda route: route.abort(), lambda route: route.fulfill(body="Log in")):
        page.route("**/pyodide.asm.wasm*", failure, times=1)
        assert exercise.run() is None
        assert "could not be downloaded" in exercise.status.inner_text()
    held = []
    page.route("**/pyodide.asm.wasm*", lambda route: held.append(route), times=1)
    exercise.button("run").click()
    expect(exercise.box.get_by_role("progressbar")).to_be_visible()
    while not held:
        page.wait_for_timeout(50)
    held[0].continue_()
    exercise.printed.get_by_text("begun").wait_for()
    exercise.button("stop").click()
    assert (exercise.wait(), exercise.status.inner_text()) == (None, "Stopped.")

    fetched.clear()
    spanish = "es/" in EDITIONS
    page.goto(f"{site}es/{CHAPTER}.html" if spanish else site + PAGE)
    assert exercise.run(WRONG) == "wrong"
    assert ("todavía no" if spanish else "not right") in exercise.status.inner_text()
    assert {url.removeprefix(site) for url in fetched if "_runtime/" in url} == {
        "_runtime/codemirror.js",
        "_runtime/manifest.json",
    }
    assert all(url.startswith((site, "blob:", "data:")) for url in fetched)


def test_the_keyboard_indents_and_is_never_trapped(tab):
    page = tab(PAGE)
    exercise = Exercise(page)
    starter = exercise.code
    exercise.button("run").focus()
    for key in ("Shift+Tab", "Tab"):
        page.keyboard.press(key)
    expect(exercise.button("run")).to_be_focused()
    assert exercise.code == starter

    exercise.write("if True:")
    for key in ("Enter", "Tab", "x", "Tab"):
        page.keyboard.press(key)
    assert exercise.code == "if True:\n        x"
    expect(exercise.button("run")).to_be_focused()
    for key in ("Shift+Tab", "Enter", "Escape", "Tab"):
        page.keyboard.press(key)
    expect(exercise.button("run")).to_be_focused()


def test_an_open_editor_with_a_verdict_is_accessible_and_fits_a_phone(open_page, axe):
    page = open_page(PAGE, viewport=PHONE, has_touch=True)
    exercise = Exercise(page)
    exercise.write(WRONG)
    exercise.button("reset").tap()
    exercise.run(f"print('{'long ' * 40}')  # so\ndef {FUNCTION}(*case):\n    return 1 / 0")
    assert checks.sideways_scroll(page) == []
    for theme in ("light", "dark"):
        assert checks.inaccessible(page, axe, theme, within=".code-exercise") == []


def test_the_starter_is_readable_where_python_cannot_run(open_page):
    for page, advice in [
        (open_page(PAGE, java_script_enabled=False), "notebook"),
        (open_page(PAGE, root=f"{SITE.as_uri()}/"), "python -m http.server"),
    ]:
        text = Exercise(page).box.inner_text()
        assert f"def {FUNCTION}(X, y, x, k):" in text
        assert advice in text


def test_print_shows_the_readers_code_and_no_controls(tab):
    exercise = Exercise(tab(PAGE))
    exercise.write(WRONG)
    exercise.page.emulate_media(media="print")
    assert exercise.box.inner_text().strip() == WRONG


def test_the_site_has_one_python_with_its_licences(site):
    (folder,) = SITE.rglob("_runtime")
    assert "Marijn Haverbeke" in (folder / "LICENCES.txt").read_text(encoding="utf-8")
    for path in (path for path in PAGES if edition_of(path) or path.startswith("book/")):
        address = re.search(r'name="python-runtime" content="([^"]*)"', markup(path))[1]
        assert ((SITE / path).parent / address).resolve() == folder.resolve(), path
