"""What the page calls. Each call is short, so that the page can drop work that has gone stale.

A job says everything about the scene; what is kept here between calls only saves time.
"""

import json
import time
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

import numpy as np
from reader_code import AT_LINE, Run

from playground.challenges import CHALLENGES, CHECKING, Attempt
from playground.laws import Array, Law, grid, make_law, risk, window_of
from playground.learner import BrokenContract, Learner, Work

Job = dict[str, Any]
News = dict[str, Any]

SLICE_SECONDS, COARSE_SECONDS = 0.04, 0.01
COARSE_SIDES, BASE_SIDE, FINEST_SIDE = (16, 24, 32, 48, 64, 96), 96, 384
ROUGH_NODES, CURVE_NODES, NODES = 1597, 4181, 28657  # Fibonacci numbers make the evenest lattices
#: Each n of a risk curve, and the number of samples averaged there.
CURVE = {10: 20, 20: 20, 50: 12, 100: 8, 200: 6, 500: 4, 1000: 3, 2000: 2}

_running: dict[str, tuple[int, Iterator[News]]] = {}
_learners: dict[tuple, Learner] = {}
_seconds_a_place: dict[str, float] = {}


def describe(job: Job) -> News:
    """The law as the picture needs it, and the sample drawn from it."""
    law, window = _law(_law_key(job)), window_of(job["law"])
    X, y = law.sample(job["n"], job["sample"])
    places = grid(window, BASE_SIDE)
    return {
        "window": window,
        "clouds": law.clouds,
        "seeds": law.seeds,
        "eta": law.eta(places),
        "lead": law.lead(places),
        "bayesRisk": law.bayes_risk,
        "points": np.column_stack([X, y]),
    }


def measure(job: Job) -> News:
    """The next news of the picture and its numbers. Call again until it is `done` or an `error`."""
    return _advance(_measure, job)


def trace(job: Job) -> News:
    """The next news of the risk curve, in the same way."""
    return _advance(_trace, job)


def inspect(job: Job, place: list[float]) -> News:
    """η at a place, and who votes there."""

    def answer(run: Run) -> News:
        x, learner = np.array(place, dtype=float), _learner(job, run)
        w = learner.weights(x)
        eta = _law(_law_key(job)).eta(x[None])[0]
        return {"eta": eta, "weights": w, "estimate": None if w is None else w @ (learner.y == 1)}

    return _guarded(answer)


def _guarded(action: Callable[[Run], News]) -> News:
    with Run() as run:
        try:
            return action(run)
        except BrokenContract as fault:
            where = f"{AT_LINE.format(line=fault.line)}\n" if fault.line else ""
            run.error, run.line = f"{where}{fault}", fault.line
    _running.clear()
    _learners.clear()
    return {"error": run.error, "line": run.line}


def _advance(work: Callable[[Job, Run], Work[None]], job: Job) -> News:
    def one_slice(run: Run) -> News:
        name, end = work.__name__, time.perf_counter() + SLICE_SECONDS
        if name not in _running or _running[name][0] != job["serial"]:
            _running[name] = job["serial"], work(job, run)
        for news in _running[name][1]:
            if news or time.perf_counter() > end:
                return news
        return {"done": True}

    return _guarded(one_slice)


def _law_key(job: Job) -> str:
    return json.dumps([job["law"], job["clouds"], job["noise"]])


@lru_cache(maxsize=1)
def _law(key: str) -> Law:
    return make_law(*json.loads(key))


@lru_cache(maxsize=3)
def _nodes(key: str, count: int) -> tuple[Array, Array]:
    return _law(key).nodes(count)


def _fit(job: Job, run: Run, points: Array) -> Learner:
    """With seeds, the rule sees the sample without its labels, and then the seeds."""
    if job["seeds"] is not None:
        points = np.vstack([points * [1, 1, 0] - [0, 0, 1], *job["seeds"]])
    X, y = points[:, :2].copy(), points[:, 2].astype(int)
    return Learner(run.execute(job["code"]), X, y, job["settings"])


def _learner(job: Job, run: Run) -> Learner:
    """Training goes on from where it was, unless it has passed the step that is wanted."""
    key = job["points"].tobytes(), repr([job[k] for k in ("code", "run", "settings", "seeds")])
    if key not in _learners or _learners[key].steps > job["steps"]:
        _learners.clear()
        _learners[key] = _fit(job, run, job["points"].reshape(-1, 3))
    return _learners[key]


def _risk(learner: Learner, job: Job, count: int) -> Work[float]:
    places, masses = _nodes(_law_key(job), count)
    return risk((yield from learner.labels(places)), masses)


def _measure(job: Job, run: Run) -> Work[None]:
    """Coarse regions, rough numbers, sharp regions, and last the risk in full."""
    learner, window = _learner(job, run), window_of(job["law"])
    points = job["points"].reshape(-1, 3)
    yield from learner.train(job["steps"])
    yield {
        "regions": _coarse(learner, window, job["rule"]),
        "labels": None if job["seeds"] is None else learner.y,
        "training": learner.trains and {"steps": learner.steps, "isOver": learner.is_finished},
    }
    error = float(np.mean((yield from learner.labels(points[:, :2])) != points[:, 2]))

    def verdicts(true_risk: float) -> list[bool] | None:
        if not job["challenge"]:
            return None
        attempt = Attempt(job, _law(_law_key(job)), learner, error, true_risk)
        return [bool(goal.is_met(attempt)) for goal in CHALLENGES[job["challenge"]].goals]

    rough = yield from _risk(learner, job, ROUGH_NODES)
    goals = verdicts(rough)
    checking = str(CHECKING) if goals and all(goals) else ""
    yield {"trainingError": error, "roughRisk": rough, "goals": goals, "checking": checking}
    yield from _sharp(learner, window)
    full = yield from _risk(learner, job, NODES)
    yield {"risk": full, "goals": verdicts(full), "checking": ""}


def _coarse(learner: Learner, window: tuple[float, ...], rule: str) -> Array:
    """In one go, so that a drag cannot starve it: on the finest grid that is quick enough."""
    affordable = COARSE_SECONDS / _seconds_a_place.get(rule, 1e-5)
    side = max(s for s in COARSE_SIDES if s**2 <= affordable or s == COARSE_SIDES[0])
    start = time.perf_counter()
    labels = np.concatenate(list(learner.batches(grid(window, side))))
    _seconds_a_place[rule] = max(time.perf_counter() - start, 1e-4) / side**2
    return labels


def _sharp(learner: Learner, window: tuple[float, ...]) -> Work[None]:
    """Split, again and again, the cells on a border and those that hold a training point."""
    side = BASE_SIDE
    labels = (yield from learner.labels(grid(window, side))).reshape(side, side)
    yield {"regions": labels}
    while side < FINEST_SIDE:
        around = np.pad(labels, 1, mode="edge")
        neighbours = around[:-2, 1:-1] + around[2:, 1:-1] + around[1:-1, :-2] + around[1:-1, 2:]
        doubtful = neighbours != 4 * labels
        cells = np.floor((learner.X - window[:2]) / window[2] * side).clip(0, side - 1).astype(int)
        doubtful[cells[:, 1], cells[:, 0]] = True
        labels, doubtful = (cell.repeat(2, axis=0).repeat(2, axis=1) for cell in (labels, doubtful))
        side *= 2
        labels[doubtful] = yield from learner.labels(grid(window, side)[doubtful.ravel()])
        yield {"regions": labels}


def _trace(job: Job, run: Run) -> Work[None]:
    law, means = _law(_law_key(job)), []
    for n, repeats in CURVE.items():
        risks = []
        for repeat in range(repeats):
            learner = _fit(job, run, np.column_stack(law.sample(n, seed=n * 1000 + repeat)))
            yield from learner.train(job["steps"])
            risks.append((yield from _risk(learner, job, CURVE_NODES)))
        means.append(round(float(np.mean(risks)), 4))
        yield {"risks": means.copy()}
