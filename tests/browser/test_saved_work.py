"""A reader's work: reloads, tabs, editions, files, and storage that fails."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from playwright.sync_api import expect

from tests.browser.built import EDITIONS, SITE
from tests.browser.exercising import CHAPTER, ID, RIGHT, WRONG, Exercise
from tests.exercises.notebooks import CHAPTERS, exercises_of

PAGE, PROGRESS, QUIZ = f"book/{CHAPTER}.html", "book/progress.html", "knn-five-points"
# Readers have files and records like these. They must open for ever: never edit them.
SAMPLE = Path(__file__).with_name("saved_work_1.json")
SAMPLE_RECORD = (
    "lecturelib /html/ 1-2 knn-vote",
    '{"version":1,"time":"2026-03-02T10:00:00.000Z","answer":"x = 1","result":"wrong"}',
)
SAMPLE_CODE = "def knn_vote(X, y, x, k):\n    return y[0]"


def stored(page):
    return page.evaluate(
        "Object.entries(localStorage).filter(([k]) => /^lecturelib /.test(k)).sort()"
    )


def store(page, key, text):
    page.evaluate("pair => localStorage.setItem(...pair)", [key, text])


def catch_up(page, writer):
    """What one tab stores takes a moment to reach another."""
    contents = "JSON.stringify(Object.keys(localStorage).sort().map((k) => localStorage[k].length))"
    page.wait_for_function(
        f"ahead => {contents} === ahead", arg=writer.evaluate(contents), polling=50
    )


def imported(page, content):
    page.locator(".progress-status").evaluate("status => status.replaceChildren()")
    with page.expect_file_chooser() as choice:
        page.locator("button.import").click()
    with TemporaryDirectory() as folder:
        Path(folder, "work.json").write_bytes(content)
        choice.value.set_files(Path(folder, "work.json"))
        return page.locator(".progress-status:not(:empty)").inner_text()


def exported(page):
    with page.expect_download() as download:
        page.locator("button.export").click()
    expect(page.locator(".progress-status")).to_contain_text(download.value.suggested_filename)
    return download.value.path().read_bytes()


def state(page, id):
    return page.locator(f'#progress [data-exercise="{id}"]').get_attribute("data-state")


def test_code_answers_and_verdicts_survive_reload_back_and_the_other_language(tab, site):
    page = tab(PAGE)
    exercise, quiz = Exercise(page), page.locator(f"#{QUIZ}")
    choice = page.locator(".quiz:has([type=radio])").first
    choice.get_by_role("radio").nth(1).check()
    quiz.get_by_role("textbox").fill("1/2")
    page.keyboard.press("Enter")
    assert exercise.run(RIGHT) == "correct"

    def all_is_there(verdict):
        assert (exercise.code, exercise.result) == (RIGHT, "correct")
        expect(quiz.get_by_role("textbox")).to_have_value("1/2")
        expect(quiz.get_by_role("status")).to_contain_text(verdict)
        expect(choice.get_by_role("radio").nth(1)).to_be_checked()
        expect(choice.get_by_role("status")).to_be_empty()

    page.reload()
    all_is_there("Correct.")
    if "es/" in EDITIONS:
        page.goto(f"{site}es/{CHAPTER}.html")
        all_is_there("Correcto.")
        assert exercise.status.inner_text().startswith("Correcto.")
    page.goto(site + PROGRESS)
    assert (state(page, ID), state(page, QUIZ)) == ("solved", "solved")
    page.go_back()
    assert exercise.result == "correct"

    exercise.write(WRONG)
    page.reload()
    assert (exercise.code, exercise.result) == (WRONG, None)
    assert state(tab(PROGRESS), ID) == "changed"


def test_two_tabs_never_erase_each_other(tab):
    first, second = Exercise(tab(PAGE)), Exercise(tab(PAGE))
    first.write("a = 1")
    expect(second.editor).to_have_text("a = 1")
    second.write("b = 2")
    Exercise(second.page, "knn-leave-one-out").write("c = 3")
    assert first.code == "a = 1"
    first.write("a = 4")
    assert second.code == "b = 2"

    catch_up(second.page, first.page)
    second.page.reload()
    assert (second.code, Exercise(second.page, "knn-leave-one-out").code) == ("a = 4", "c = 3")
    second.go_back_to(1)
    assert second.code == "b = 2"


def test_reset_can_be_undone_even_after_a_reload(tab):
    exercise = Exercise(tab(PAGE))
    starter = exercise.code
    exercise.write(WRONG)
    exercise.button("reset").click()
    assert exercise.code == starter
    exercise.button("undo").click()
    assert exercise.code == WRONG
    exercise.button("reset").click()
    exercise.page.reload()
    assert exercise.code == starter
    exercise.go_back_to(1)
    assert exercise.code == WRONG


def test_the_progress_page_lists_every_exercise_that_marks_itself(tab, edition):
    page = tab(f"{edition or 'book/'}progress.html")
    links = page.locator("#progress li a").evaluate_all(
        "all => all.map(a => a.getAttribute('href'))"
    )
    assert set(links) >= {
        f"{chapter}.html#{exercise.label}"
        for chapter in CHAPTERS
        for exercise in exercises_of(chapter)
        if exercise.kind != "paper"
    }
    imported(page, SAMPLE.read_bytes())
    card = page.locator(f'.progress-chapter:has([data-exercise="{ID}"])')
    count = card.locator("li").count()
    assert card.locator(".progress-tally").inner_text().split()[::2] == ["1", str(count)]


def test_version_1_opens_and_is_exported_whole(tab):
    progress = tab(PROGRESS)
    assert "Exercises added: 4" in imported(progress, b"\xef\xbb\xbf" + SAMPLE.read_bytes())
    page = tab(PAGE)
    exercise = Exercise(page)
    assert (exercise.code, exercise.result) == (SAMPLE_CODE, "wrong")
    assert "<img src=x>" in exercise.status.inner_text()
    expect(page.locator(f"#{QUIZ}").get_by_role("status")).to_have_attribute("data-result", "right")

    file = exported(progress)
    assert json.loads(file) == json.loads(SAMPLE.read_bytes())
    assert "nothing that is not here" in imported(progress, file)
    progress.on("dialog", lambda dialog: dialog.accept())
    progress.locator("button.erase").click()
    assert stored(progress) == []
    store(progress, *SAMPLE_RECORD)
    expect(exercise.editor).to_have_text("x = 1")


def test_an_import_says_which_work_is_newer_and_keeps_both(tab):
    exercise, progress = Exercise(tab(PAGE)), tab(PROGRESS)
    exercise.write("newer = True")
    catch_up(progress, exercise.page)
    assert "the work here is newer: 1" in imported(progress, SAMPLE.read_bytes())
    exercise.page.reload()
    assert exercise.code == "newer = True"

    from_a_fast_clock = SAMPLE.read_bytes().replace(b"2026-03-02T10:00", b"2126-03-02T10:00")
    assert "the file's work is newer: 1" in imported(progress, from_a_fast_clock)
    expect(exercise.editor).to_contain_text("return y[0]")
    exercise.go_back_to(1)
    exercise.page.reload()
    assert exercise.code == "newer = True"


def test_a_bad_file_is_refused_whole_with_its_cause(tab):
    page, good = tab(PROGRESS), SAMPLE.read_bytes()
    store(page, *SAMPLE_RECORD)
    for content, cause in [
        (b"", "damaged"),
        (good[:-40], "damaged"),
        (good.replace(b'"2026-03-02T10:00:00.000Z"', b'"yesterday"'), "damaged"),
        (good.replace(b'"1/2"', b"0.5"), "damaged"),
        (b'{"cells": []}', "not an export"),
        (good.replace(b'"version": 1', b'"version": 2'), "newer version"),
        (good + b" " * 20_000_000, "over 20 MB"),
    ]:
        assert cause in imported(page, content)
        assert stored(page) == [list(SAMPLE_RECORD)]


@pytest.mark.parametrize(
    ("text", "said"), [('{"version":1,"ti', "damaged"), ('{"version":2}', "newer version")]
)
def test_an_unreadable_record_is_reported_and_left_alone(tab, text, said):
    progress = tab(PROGRESS)
    store(progress, SAMPLE_RECORD[0], text)
    exercise = Exercise(tab(PAGE))
    exercise.write(WRONG)
    assert said in exercise.warning.inner_text()
    catch_up(progress, exercise.page)
    assert [SAMPLE_RECORD[0], text] in stored(progress)
    assert json.loads(exported(progress))["unread"] == [{"id": ID, "text": text}]


def test_full_storage_is_reported_until_there_is_room(tab):
    exercise, progress = Exercise(tab(PAGE)), tab(PROGRESS)
    exercise.page.evaluate("""() => {
        for (let size = 2 ** 22; size >= 1; size /= 2) {
            try { localStorage[size] = "x".repeat(size); } catch {}
        }
    }""")
    exercise.write(WRONG)
    assert "not being saved" in exercise.warning.inner_text()
    exercise.button("reset").click()
    exercise.button("undo").click()
    assert exercise.code == WRONG
    catch_up(progress, exercise.page)
    assert "storage is full" in imported(progress, SAMPLE.read_bytes())

    exercise.page.evaluate("localStorage.clear()")
    exercise.write("x = 1")
    assert exercise.warning.inner_text() == ""
    exercise.write("#" * 100_001)
    assert "at most 100,000 characters" in exercise.warning.inner_text()
    exercise.page.reload()
    assert exercise.code == "x = 1"


def test_forbidden_storage_is_reported(tabs, site):
    tabs.add_init_script("""Object.defineProperty(window, "localStorage", {
        get() { throw new DOMException("Denied", "SecurityError"); } })""")
    exercise = Exercise(tabs.new_page())  # unwatched: the theme's own scripts throw here
    exercise.page.goto(site + PAGE)
    exercise.write(WRONG)
    expect(exercise.warning).to_contain_text("not being saved")
    expect(exercise.page.locator(f"#{QUIZ}")).to_contain_text("not being saved")


def test_another_book_on_the_host_has_its_own_work(tab, site):
    page = tab(PROGRESS)
    store(
        page, SAMPLE_RECORD[0].replace(f"/{SITE.name}/", f"/{SITE.name}/other/"), SAMPLE_RECORD[1]
    )
    page.reload()
    assert state(page, ID) == "untouched"
    page.on("dialog", lambda dialog: dialog.accept())
    page.locator("button.erase").click()
    assert len(stored(page)) == 1
