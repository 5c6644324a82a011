"""How closely the playground follows a dragged point, with k-NN at n = 200."""

from statistics import median

from benchmarks._site import SITE, first_visit, load, report
from tools.browsing import chromium, serving

MOVES = 120
MOST_MEGABYTES = 2.5

# The bare work: the page's k-NN on a grid, timed inside the page's own Python.
BARE = """min(__import__("timeit").repeat('''g(places)''', setup='''
from playground import laws
from playground.rules import knn
g = knn.rule(*laws.make_law("moons").sample(200, 1), k=15)
places = laws.grid((-3, -3, 6), SIDE)''', number=1, repeat=9))"""

# One move follows each display frame. Messages to and from Python are watched, to learn which move
# a picture answers: each move puts the point at another x₁.
DRAG = """async ({ moves, bare }) => {
    const { scene, onRender } = await import("../_static/playground/store.js");
    const { items } = await import("../_static/playground/items.js");
    const { callPython } = await import("../_static/python/python.js");
    const frame = () => new Promise(requestAnimationFrame);
    const gaps = [];
    for (let i = 0; i < 9; i++) gaps.push(-(await frame()) + (await frame()));

    const movedAt = new Map();
    const answers = new Map();
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
        const x = message.values[0].points?.[0];
        const note = ({ data }) => data.result?.regions && answers.set(data.result.regions, x);
        this.addEventListener("message", note, { once: true });
        postMessage.call(this, message);
    };
    const pictures = [];
    let drawnX;
    onRender(() => {
        drawnX = items("points")[0].x;
        const { regions } = scene.news;
        if (!answers.has(regions)) return;
        const [x, side] = [answers.get(regions), Math.sqrt(regions.length)];
        pictures.push({ side, wait: performance.now() - movedAt.get(x) });
        answers.delete(regions);
    });

    const canvas = document.querySelector("#playground canvas");
    const inwards = -Math.sign(items("points")[0].x);
    let late = 0;
    for (let move = 1; move <= moves; move++) {
        await new Promise(setTimeout);
        const { clientX, clientY, pointerId } = window.pressed;
        const [start, before] = [performance.now(), items("points")[0].x];
        const event = { clientX: clientX + inwards * (4 + move), clientY, pointerId };
        canvas.dispatchEvent(new PointerEvent("pointermove", event));
        const { x } = items("points")[0];
        movedAt.set(x, start);
        await frame();
        late += x === before || drawnX !== x;
    }
    const coarse = [...pictures];
    while (document.getElementById("playground").dataset.risk !== "exact") await frame();
    Worker.prototype.postMessage = postMessage;
    const times = {};
    for (const side of new Set(coarse.map(({ side }) => side))) {
        times[side] = 1000 * (await callPython("builtins.eval", [bare.replace("SIDE", side), {}]));
    }
    return {
        period: gaps.sort((a, b) => a - b)[4],
        late,
        coarse: coarse.map((picture) => ({ ...picture, bare: times[picture.side] })),
        sharp: pictures.at(-1),
    };
}"""

FIRST_POINT = """async () => {
    const { items } = await import("../_static/playground/items.js");
    const { toPixels, canvas } = await import("../_static/playground/picture.js");
    canvas.addEventListener("pointerdown", (event) => (window.pressed = event));
    const [x, y] = toPixels(items("points")[0]);
    const { left, top } = canvas.getBoundingClientRect();
    return [left + x, top + y];
}"""
WEIGHT = "performance.getEntries().reduce((sum, file) => sum + (file.decodedBodySize ?? 0), 0)"


def main() -> bool:
    met = []
    with chromium() as browser, serving(SITE) as site, first_visit(browser) as page:
        for name in ("intro", "playground"):
            load(page, f"{site}book/{name}.html")
            size = page.evaluate(WEIGHT) / 1e6
            measured = f"{name}.html: {size:.2f} MB at first"
            met.append(report(measured, f"{MOST_MEGABYTES} MB", size <= MOST_MEGABYTES))
        page.click("button.start")
        page.wait_for_selector("#playground[data-risk=exact]")
        page.mouse.move(*page.evaluate(FIRST_POINT))
        page.mouse.down()
        drag = page.evaluate(DRAG, {"moves": MOVES, "bare": BARE})
    side, wait, bare = (median(p[key] for p in drag["coarse"]) for key in ("side", "wait", "bare"))
    allowed, sharp = 2 * bare + 2 * drag["period"], drag["sharp"]
    return all(
        [
            *met,
            report(
                f"The point missed the next frame in {drag['late']} of {MOVES} moves",
                "none",
                drag["late"] == 0,
            ),
            report(
                f"{len(drag['coarse'])} coarse pictures, {side:g}² cells: drawn a median "
                f"{wait:.0f} ms after their move, where bare numpy takes {bare:.1f} ms",
                f"twice that and two frames, {allowed:.0f} ms",
                wait <= allowed,
            ),
            report(
                f"At rest, {sharp['side']}² cells after {sharp['wait']:.0f} ms",
                "finer than in motion",
                sharp["side"] > side,
            ),
        ]
    )
