"""The playground, as a reader uses it. Most tests share one page, since Python is slow to start."""

import re

import numpy as np
import pytest
from playground.laws import make_law
from playwright.sync_api import expect
from scipy import stats

from tests.browser import page_checks as checks
from tests.browser.built import DESKTOP, EDITIONS, PAGES, PHONE, SITE, markup
from tests.browser.visits import watch
from tests.playground.library import ESTIMATORS, MODELS, fitted
from tests.playground.links import STORED

PAGE = "book/playground.html"
WITH_CODE = STORED[-1]["link"]
PATIENCE = {"timeout": 120_000}
MODULE = """(name) => import(
    new URL(`${name}.js`, document.querySelector("script[src*='/playground.js']").src))"""


@pytest.fixture(scope="module")
def shared_page(browser, site):
    if "python-runtime" not in markup(PAGE):
        pytest.skip("the site was built without Python")
    mishaps = []
    with browser.new_page(viewport=DESKTOP, reduced_motion="reduce") as page:
        page.set_default_timeout(PATIENCE["timeout"])
        watch(page, site, mishaps)
        page.goto(site + PAGE)
        page.click("button.start")
        yield page
    assert mishaps == []


@pytest.fixture
def page(shared_page):
    follow(shared_page, "v=1&n=30&k=1")
    shared_page.select_option("[name=target]", "points")
    shared_page.check("[name=tool][value=move]")
    shared_page.locator("#playground").evaluate("at => at.scrollIntoView({behavior: 'instant'})")
    measured(shared_page)
    return shared_page


def follow(page, link):
    page.evaluate(
        """(link) => new Promise((resolve) => {
            history.replaceState(null, "", "#");
            addEventListener("hashchange", resolve, { once: true });
            location.hash = link;
        }).then(() => {})""",
        link,
    )


def measured(page):
    """Lₙ and L*, once they are final."""
    checks.settle(page)
    page.wait_for_selector("#playground[data-risk=exact]")
    return [float(page.inner_text(f"output[name={name}]")) for name in ("risk", "bayes-risk")]


def state(page):
    return page.evaluate(f"({MODULE})('store').then(({{ state }}) => state)")


def points(page):
    items = page.evaluate(f"({MODULE})('items').then(({{ items }}) => items('points'))")
    return np.array([[item["x"], item["y"], item["label"]] for item in items])


def pixel(page, x, y):
    """Where a place of the window [−3, 3]² is on the screen."""
    box = page.locator("#playground canvas").bounding_box()
    unit = (box["width"] - 32) / 6
    return box["x"] + 24 + (x + 3) * unit, box["y"] + 8 + (3 - y) * unit


def drag(page, start, end):
    page.mouse.move(*pixel(page, *start))
    page.mouse.down()
    page.mouse.move(*pixel(page, *end), steps=4)
    page.mouse.up()


def run(page, body):
    page.fill(".cm-content", f"def rule(X, y):\n    def g(x):\n        {body}\n    return g")
    page.click("button.run")


@pytest.mark.filterwarnings("ignore:.*(empty ball|not converge|stay -1)")
@pytest.mark.parametrize("law", MODELS)
def test_the_risks_are_the_librarys(page, law):
    h = 0.25 if law == "valley" else 0.7
    for rule in ESTIMATORS:
        follow(page, f"v=1&law={law}&rule={rule}&n=80&k=3&h={h}&steps=200")
        shown = measured(page)
        ours = fitted(rule, points(page), make_law(law).seeds, k=3, h=h, steps=200)
        assert shown == pytest.approx([MODELS[law].risk(ours), MODELS[law].bayes_risk()], abs=0.003)
    assert points(page) == pytest.approx(np.column_stack(make_law(law).sample(80, 1)))


def test_a_point_is_dragged_added_relabelled_and_erased(page):
    before, (risk_before, _) = points(page), measured(page)
    row = int(np.flatnonzero(before[:, 2] == 1)[0])
    drag(page, before[row, :2], (-1.5, 0.7))
    risk, after = measured(page)[0], points(page)
    assert after[row] == pytest.approx([-1.5, 0.7, 1], abs=0.03)
    assert risk != risk_before
    assert risk == pytest.approx(MODELS["moons"].risk(fitted("knn", after, None, k=1)), abs=0.003)
    expect(page.locator(".pg-sample-note")).to_contain_text("no longer a sample")
    assert "work=" in page.url
    for tool, added in [("add1", [1]), ("relabel", [0]), ("erase", [])]:
        page.check(f"[name=tool][value={tool}]")
        page.mouse.click(*pixel(page, 2.8, 2.8))
        assert points(page)[30:, 2].tolist() == added
    for _ in range(4):
        page.click("[name=undo]")
    assert (points(page) == before).all()


def test_clouds_are_moved_and_resized_by_mouse_and_keyboard(page):
    follow(page, "v=1&law=xor&n=30")
    page.click("[name=editClouds]")
    measured(page)
    drag(page, (1, 1), (2, 1))
    drag(page, (1.4, 1), (1.7, 1))  # the handle
    assert state(page)["clouds"][0] == pytest.approx([2, 1, 0.3, 0], abs=0.03)
    for key in ["n", "Enter", "ArrowUp", "ArrowUp", "Enter", "+", "n", "Delete"]:
        page.keyboard.press(key)
    clouds = state(page)["clouds"]
    assert len(clouds) == 3 and [-1, -0.7, 0.66, 0] in clouds
    assert measured(page)[1] == round(make_law("xor", clouds).bayes_risk, 3)


def test_the_keyboard_moves_a_point_and_hears_who_votes(page):
    before = points(page)
    page.focus("#playground canvas")
    for key in ["n", "Enter", "ArrowRight", "Enter", "ArrowUp"]:
        page.keyboard.press(key)
    assert (points(page) - before).sum(axis=0) == pytest.approx([0.15, 0, 0], abs=0.002)
    expect(page.locator(".pg-hint")).to_contain_text("Voters: 1,", **PATIENCE)
    expect(page.locator(".pg-spoken")).to_contain_text("true risk", **PATIENCE)


def test_edited_code_runs_and_faulty_code_is_survived(page):
    follow(page, "v=1&law=normals&n=30")
    for body, words in [("return 1 / 0", "ZeroDivision"), ("return x > 0", "should return shape")]:
        run(page, body)
        expect(page.locator(".pg-error")).to_contain_text(words, **PATIENCE)
        expect(page.locator(".cm-faultyLine")).to_have_text(body)
        expect(page.locator("output[name=risk]")).to_have_text("–")
    run(page, "while True: pass")
    expect(page.locator(".pg-error")).to_contain_text("never ends", **PATIENCE)
    expect(page.locator(".pg-code-status")).to_contain_text("has not run")
    run(page, "return x[:, 0] > 0")
    assert measured(page)[0] == pytest.approx((0.5 + stats.norm.cdf(-2)) / 2, abs=0.002)
    for rule, text in [("stump", "def stumps"), ("knn", "x[:, 0] > 0")]:
        page.select_option("[name=rule]", rule)
        expect(page.locator(".cm-content")).to_contain_text(text)


def test_a_network_plays_pauses_and_steps(page):
    follow(page, "v=1&law=rings&rule=network&n=100")
    untrained = measured(page)[0]
    page.click("[name=step]")
    expect(page.locator(".pg-training span")).to_have_text("Step 1", **PATIENCE)
    expect(page.locator(".pg-picture")).to_have_attribute("data-steps", "Step 1")
    page.click("[name=play]")
    expect(page.locator(".pg-training span")).to_have_text(re.compile(r"\d{3}"), **PATIENCE)
    page.click("[name=play]")
    assert measured(page)[0] < untrained - 0.15
    expect(page.locator(".pg-training span")).to_have_text(f"Step {state(page)['steps']}")


def test_a_curve_is_pinned_beside_another(page):
    follow(page, "v=1&law=normals&rule=stump&n=30")
    page.click("[name=trace]")
    expect(page.locator(".pg-curves")).to_be_in_viewport(ratio=0.8)
    page.click("[name=pin]")
    page.select_option("[name=rule]", "perceptron")
    page.click("[name=trace]")
    expect(page.locator(".pg-curves li")).to_contain_text(["Stump", "Perceptron"])
    assert state(page)["curves"][0]["risks"][-1] == pytest.approx(stats.norm.cdf(-1), abs=0.01)


def test_a_challenge_is_set_up_and_recognised(page):
    menu = page.locator("[name=challenge] option").all_text_contents()
    assert menu[1:] == page.locator(".challenge > .admonition-title").all_text_contents()
    page.click("#challenge-memorise > button")
    measured(page)
    expect(page.locator(".pg-goals [data-met=false]")).to_have_count(2)
    page.fill("[name=h]", "0.02")
    expect(page.locator(".pg-lesson")).to_contain_text("Solved!", **PATIENCE)
    page.wait_for_url(re.compile("solved=memorise"))


@pytest.mark.parametrize("stored", STORED)
def test_a_stored_link_opens_whole(page, stored):
    follow(page, stored["link"])
    assert state(page) == stored["state"]


def test_every_link_in_the_book_opens(page):
    pattern = r'playground\.html#(v=[^"]*)'
    links = {link for path in PAGES for link in re.findall(pattern, markup(path))}
    assert links
    for link in links:
        page.evaluate(
            f"(link) => ({MODULE})('link').then(({{ decode }}) => decode(link))",
            link.replace("&amp;", "&"),
        )


def test_a_bad_link_is_explained_and_changes_nothing(page):
    before = state(page)
    for link, words in [
        (WITH_CODE[:-30], "damaged"),
        (WITH_CODE.replace("MC41", "MC42", 1).replace("LDAu", "LDEu", 1), "damaged"),
        ("v=1&n=2001", "“n”"),
        ("v=1&k=1.5", "“k”"),
        ("v=1&h=", "“h”"),
        ("v=1&law=constructor", "“law”"),
        ("v=1&<b>=1", "“<b>”"),
        ("law=rings", "“v”"),
        ("v=2&law=rings", "newer version"),
        ("v=1&work=" + "A" * 100_000, "too long"),
    ]:
        follow(page, link)
        expect(page.locator(".pg-alert")).to_contain_text(words)
        assert state(page) == before


def test_it_is_accessible_in_use(page, axe):
    follow(page, WITH_CODE + "&challenge=bayes")
    page.click("button.run")
    measured(page)
    assert checks.inaccessible(page, axe, "dark") == []
    assert checks.inaccessible(page, axe, "light") == []


def test_a_link_on_a_phone(open_page, axe):
    """Its code waits for Run, a finger drags, and the address carries the work on."""
    page = open_page(f"{PAGE}#{WITH_CODE}", viewport=PHONE, has_touch=True)
    expect(page.locator(".cm-content")).to_contain_text("it ran", **PATIENCE)
    page.click("button.start")
    expect(page.locator(".pg-notice")).to_contain_text("until you press Run", **PATIENCE)
    page.select_option("[name=rule]", "knn")
    measured(page)
    page.select_option("[name=rule]", "own")
    for control in ["undo", "undo", "resample", "undo", "trace"]:
        page.click(f"[name={control}]")
    expect(page.locator(".pg-notice")).to_contain_text("until you press Run", **PATIENCE)
    expect(page.locator(".pg-printed")).to_be_hidden()
    page.click("button.run")
    exact = (stats.norm.cdf(-3) + stats.norm.cdf(-1)) / 2
    assert measured(page)[0] == pytest.approx(exact, abs=0.002)
    expect(page.locator(".pg-printed")).to_contain_text("it ran")
    expect(page.locator("#playground canvas")).to_be_in_viewport(ratio=1)

    finger = page.context.new_cdp_session(page)
    for kind, places in [("Start", [(2, 2)]), ("Move", [(0, 2)]), ("Move", [(-2, 2)]), ("End", [])]:
        touches = [dict(zip("xy", pixel(page, *place), strict=True)) for place in places]
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
    work = state(page)
    assert work["edits"]["-1"] == pytest.approx([-2, 2, 0], abs=0.05)
    assert checks.sideways_scroll(page) == checks.inaccessible(page, axe, "dark") == []

    journeys = [page.reload]
    if "es/" in EDITIONS:
        journeys += [page.locator(".language-link").click, page.go_back]
    for journey in journeys:
        with page.expect_navigation():
            journey()
        expect(page.locator(".cm-content")).to_contain_text("it ran", **PATIENCE)
        assert state(page) == work


def test_from_disk_it_is_a_picture_and_a_sentence(open_page):
    page = open_page(PAGE, root=f"{SITE.as_uri()}/")
    expect(page.locator("#playground img")).to_be_visible()
    expect(page.locator(".pg-still")).to_be_visible()
    expect(page.locator("#playground button:visible")).to_have_count(0)


@pytest.mark.parametrize(("motion", "button"), [("no-preference", "Pause"), ("reduce", "Play")])
def test_the_front_page_moves_in_its_first_screen(open_page, motion, button):
    page = open_page("book/intro.html", viewport=PHONE, reduced_motion=motion)
    expect(page.locator("#teaser svg").first).to_be_in_viewport(ratio=1)
    expect(page.locator("#teaser button")).to_have_text(button)
    if button == "Play":
        page.click("#teaser button")
    label = page.locator("#teaser text.teaser-now:not([opacity='0'])")
    expect(label).not_to_contain_text("n = 1000", **PATIENCE)
    page.click("#teaser button")
    paused = label.text_content()
    page.wait_for_timeout(1200)
    assert label.text_content() == paused
