"""Make a job as the page does, and see it through."""

from itertools import count
from pathlib import Path

import numpy as np
from playground import page, rules
from playground.catalogue import NUMBERS, RULES

SERIALS = count()


def source(rule):
    return Path(rules.__file__).with_name(f"{rule}.py").read_text(encoding="utf-8")


def make_job(*, code=None, points=None, **state):
    defaults = {name: number.default for name, number in NUMBERS.items()}
    job = defaults | {"law": "moons", "rule": "knn", "clouds": None, "challenge": None} | state
    scene, rule = page.describe(job), RULES[job["rule"]]
    return job | {
        "run": 0,
        "serial": next(SERIALS),
        "code": source(job["rule"]) if code is None else code,
        "isBookCode": code is None,
        "points": np.ravel(scene["points"] if points is None else points).astype(float),
        "isDrawn": points is None,
        "settings": {name: job[name] for name in rule.settings},
        "seeds": job.get("seeds", scene["seeds"]) if rule.needs_seeds else None,
    }


def finish(job, call=page.measure):
    """All the news, the later over the earlier."""
    news = {}
    while not news.keys() & {"done", "error"}:
        news |= call(job)
    return news
