"""`explore` for its three readers: with a kernel, in the HTML book, and in print."""

import base64
import io
import itertools
import json
from html.parser import HTMLParser
from types import SimpleNamespace

import ipywidgets as widgets
import matplotlib as mpl
import numpy as np
import pytest
from ipywidgets.widgets.widget import widget_serialization
from PIL import Image

import lecturelib as ll
from lecturelib.figures import interactive

pytestmark = pytest.mark.filterwarnings("ignore:There are no gridspecs")  # a swatch has no axes

SHADES = {"red": [0, 100, 200], "blue": {"Dark": 50, "Light": 250}}
MARKUP = '"><script>alert(1)</script> & <b>'


def swatch(fig, blue, red=100):
    """A frame whose colour tells which values it was drawn with."""
    fig.set(size_inches=(0.4, 0.2), facecolor=(red / 255, 0, blue / 255))


def picture(data):
    if isinstance(data, str):
        data = base64.b64decode(data.rpartition(",")[2])
    return Image.open(io.BytesIO(data)).convert("RGB")


def red_and_blue(data):
    return picture(data).getpixel((5, 5))[::2]


class Page(HTMLParser):
    """The elements of some HTML, each with the text that follows its opening tag."""

    def __init__(self, html):
        super().__init__()
        self.elements = []
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attrs):
        self.elements.append(SimpleNamespace(tag=tag, attrs=dict(attrs), text=""))

    def handle_data(self, data):
        self.elements[-1].text += data

    def all(self, tag):
        return [element for element in self.elements if element.tag == tag]

    def one(self, tag):
        (element,) = self.all(tag)
        return element

    def frames(self):
        return json.loads(self.one("script").text)


@pytest.fixture
def show(monkeypatch):
    """Decorate a function in one of the two modes, and return the one output that it displays."""

    def show(mode, draw=swatch, controls=SHADES, **options):
        outputs = []
        monkeypatch.setenv("LECTURELIB_FIGURES", mode)
        monkeypatch.setattr(interactive, "display", lambda output, raw: outputs.append(output))
        assert ll.explore(controls, **options)(draw) is draw
        (output,) = outputs
        return output

    return show


@pytest.fixture
def page(show):
    return lambda *args, **options: Page(show("frames", *args, **options)["text/html"])


@pytest.fixture
def live(show):
    def live(*args, **options):
        view = show("live", *args, **options)["application/vnd.jupyter.widget-view+json"]
        box = widget_serialization["from_json"](f"IPY_MODEL_{view['model_id']}", None)
        *rows, failure, image, caption = box.children
        return SimpleNamespace(rows=rows, failure=failure, image=image, caption=caption)

    return live


def test_a_move_redraws_the_same_image_once(live):
    drawn = []

    def draw(fig, blue, red=100):
        drawn.append((red, blue))
        swatch(fig, blue, red)

    figure = live(draw)
    slider, menu = figure.rows
    assert (type(slider), type(menu)) == (widgets.SelectionSlider, widgets.Dropdown)
    assert set(drawn) == {red_and_blue(figure.image.value)} == {(100, 50)}
    drawn.clear()
    slider.label = "200"
    menu.label = "Light"
    assert drawn == [(200, 50), (200, 250)]
    assert red_and_blue(figure.image.value) == (200, 250)


def test_a_live_failure_shows_as_text_until_the_next_good_frame(live):
    def draw(fig, blue, red=100):
        if red == 0:
            raise ValueError(MARKUP)
        swatch(fig, blue, red)

    figure = live(draw)
    figure.rows[0].label = "0"
    report = Page(figure.failure.value).one("pre").text
    assert MARKUP in report
    assert "red=0, blue=Dark" in report
    figure.rows[0].label = "200"
    assert figure.failure.value == ""
    assert red_and_blue(figure.image.value) == (200, 50)


def test_the_live_player_runs_over_every_value(live):
    slider, player = live(play="red").rows[0].children
    assert (player.min, player.value, player.max) == (0, 1, 2)
    assert slider.description == "red"


def test_the_page_holds_every_frame_with_the_last_control_changing_fastest(page):
    frames = page().frames()
    assert list(map(red_and_blue, frames)) == list(itertools.product([0, 100, 200], [50, 250]))


def test_the_page_has_labelled_native_controls_at_their_defaults(page):
    html = page(lambda fig, red=100, blue=250: swatch(fig, blue, red), labels={"red": "Redness"})
    slider = html.one("input").attrs
    assert [slider[key] for key in ("type", "min", "value", "max")] == ["range", "0", "1", "2"]
    assert json.loads(slider["data-values"]) == ["0", "100", "200"]
    assert html.one("output").text == "100"
    options = [(option.text, "selected" in option.attrs) for option in html.all("option")]
    assert options == [("Dark", False), ("Light", True)]
    assert [span.text for span in html.all("span")] == ["Redness", "blue"]
    assert html.all("button") == []


def test_print_and_a_page_without_scripts_get_the_default_frame(show):
    output = show("frames", caption="Move red.")
    html = Page(output["text/html"])
    image = html.one("img").attrs
    assert red_and_blue(output["image/png"]) == red_and_blue(image["src"]) == (100, 50)
    assert (int(image["width"]), int(image["height"])) == picture(image["src"]).size
    assert image["alt"] == html.one("figcaption").text == "Move red."


def test_the_three_forms_show_the_same_pixels_and_record_the_same_text(show, live):
    def line(fig, slope=2):
        fig.subplots().plot([0, 1], [0, slope])

    controls = {"slope": [2]}
    built = show("frames", line, controls)
    (frame,) = Page(built["text/html"]).frames()
    saved = show("live", line, controls)["image/png"]
    forms = [frame, built["image/png"], saved, live(line, controls).image.value]
    assert len({picture(form).tobytes() for form in forms}) == 1
    assert built["text/plain"] == show("live", line, controls)["text/plain"] == "<figure: line>"


def test_no_controls_give_a_still_figure(page):
    html = page(lambda fig: swatch(fig, 7), {})
    assert list(map(red_and_blue, html.frames())) == [(100, 7)]
    assert html.all("label") == []


def test_whatever_plays_is_a_slider_whose_button_speaks_the_readers_language(page):
    ll.set_language("es")
    try:
        html = page(play="blue")
    finally:
        ll.set_language("en")
    assert [slider.attrs["name"] for slider in html.all("input")] == ["red", "blue"]
    assert html.one("button").text == "Reproducir"


def test_a_default_finds_its_rounded_value(page):
    html = page(lambda fig, t=0.3: swatch(fig, 0), {"t": np.linspace(0, 0.4, 5)})
    assert (html.one("input").attrs["value"], html.one("output").text) == ("3", "0.3")


def test_a_default_finds_its_ragged_value(page):
    shapes = {"first": ([1], [2, 2]), "second": ([1], [2, 3])}
    html = page(lambda fig, shape=([1], [2, 3]): swatch(fig, 0), {"shape": shapes})
    assert ["selected" in option.attrs for option in html.all("option")] == [False, True]


def test_an_authors_text_stays_text(page, live):
    controls = {"red": {MARKUP: 0}, "blue": {MARKUP: 0}}
    options = {"caption": MARKUP, "labels": {"red": MARKUP}, "play": "blue"}
    html = page(lambda fig, red, blue: swatch(fig, blue, red), controls, **options)
    texts = [html.one(tag).text for tag in ("figcaption", "option", "output")]
    texts += [html.one("img").attrs["alt"], html.all("span")[0].text]
    texts += json.loads(html.one("input").attrs["data-values"])
    texts.append(Page(live(caption=MARKUP).caption.value).one("div").text)
    assert texts == [MARKUP] * 7


def test_dollars_mark_mathematics(page):
    assert page(caption="Take $k<n$").all("span")[-1].text == r"\(k<n\)"


def test_axes_stay_put_when_tick_labels_grow(show):
    figures = []

    def draw(fig, top):
        fig.subplots().set_yticks([0, 1], ["0", str(top)])
        figures.append(fig)

    show("frames", draw, {"top": [1, 1_000_000]})
    boxes = np.array([fig.axes[0].get_position().bounds for fig in figures])
    np.testing.assert_allclose(boxes - boxes[0], 0, atol=1e-12)


def test_the_books_style_holds_inside_a_frame_and_nowhere_else(show):
    sizes = []
    with mpl.rc_context({"font.size": 5}):
        show("frames", lambda fig: sizes.append(mpl.rcParams["font.size"]), {})
        assert (set(sizes), mpl.rcParams["font.size"]) == ({12}, 5)


def test_an_exception_in_one_frame_stops_a_build_and_names_the_frame(show):
    with pytest.raises(ZeroDivisionError) as caught:
        show("frames", lambda fig, red=100: swatch(fig, 100 / red), {"red": [100, 0]})
    assert caught.value.__notes__ == ["While drawing the frame (red=0)."]


def test_ten_thousand_frames_are_refused_before_any_is_drawn_but_work_live(show, live):
    controls = {"red": range(100, 200), "blue": range(100)}
    with pytest.raises(ValueError, match=r"10,000 frames.*at most 400"):
        show("frames", lambda fig, red, blue: pytest.fail("A frame was drawn."), controls)
    assert red_and_blue(live(swatch, controls).image.value) == (100, 0)


@pytest.mark.parametrize(
    ("controls", "options", "error", "message"),
    [
        ({"green": [1]}, {}, ValueError, r"controls names 'green'.*\['blue', 'red'\]"),
        (SHADES, {"labels": {"green": "G"}}, ValueError, "labels names 'green'"),
        (SHADES, {"play": "green"}, ValueError, "play names 'green'"),
        ({"blue": []}, {}, ValueError, "'blue' has no values"),
        ({"blue": 3}, {}, TypeError, "'blue' needs a list or a dict"),
        ({"blue": "dark"}, {}, TypeError, "'blue' needs a list or a dict"),
        ({"blue": [0], "red": [1, 2]}, {}, ValueError, "default red=100 is not among"),
    ],
)
def test_bad_controls_are_named(show, controls, options, error, message):
    with pytest.raises(error, match=message):
        show("live", swatch, controls, **options)
