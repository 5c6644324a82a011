"""How each challenge begins, and when it is met. Its statement is in book/playground.md."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from lecturelib._language import Text
from playground.laws import Law
from playground.learner import Learner

CHECKING = Text("Checking with a finer Lₙ…", "Comprobando con un Lₙ más preciso…")


@dataclass
class Attempt:
    job: dict[str, Any]
    law: Law
    learner: Learner
    training_error: float
    risk: float

    @property
    def excess(self) -> float:
        return self.risk - self.law.bayes_risk

    def uses(self, rule: str) -> bool:
        return self.job["rule"] == rule and self.job["isBookCode"]

    def is_on(self, law: str) -> bool:
        return self.job["law"] == law and not self.job["clouds"] and not self.job["noise"]

    def has_honest_seeds(self) -> bool:
        seeds = np.array(self.job["seeds"] or []).reshape(-1, 3)
        are_right = (self.law.lead(seeds[:, :2]) > 0) == seeds[:, 2]
        return sorted(seeds[:, 2]) == [0, 1] and bool(are_right.all())


class Goal(NamedTuple):
    text: Text
    is_met: Callable[[Attempt], bool]


class Challenge(NamedTuple):
    start: dict[str, Any]  # what differs from the defaults of a link
    goals: list[Goal]
    lesson: Text


def goal(english: str, spanish: str, is_met: Callable[[Attempt], bool]) -> Goal:
    return Goal(Text(english, spanish), is_met)


def drawn(least: int) -> Goal:
    return goal(
        f"n ≥ {least}, with no point edited by hand",
        f"n ≥ {least}, sin puntos editados a mano",
        lambda a: a.job["n"] >= least and a.job["isDrawn"],
    )


def on(law: str, english: str, spanish: str) -> Goal:
    return goal(
        f"{english}, unchanged and without label noise",
        f"{spanish}, sin cambios ni ruido en las etiquetas",
        lambda a: a.is_on(law),
    )


def using(rule: str, english: str, spanish: str) -> Goal:
    return goal(
        f"{english}, with the book's code",
        f"{spanish}, con el código del libro",
        lambda a: a.uses(rule),
    )


def within(gap: float) -> Goal:
    return goal(f"Lₙ − L* ≤ {gap}", f"Lₙ − L* ≤ {gap}", lambda a: a.excess <= gap)


def risk_above(least: float) -> Goal:
    return goal(f"Lₙ ≥ {least}", f"Lₙ ≥ {least}", lambda a: a.risk >= least)


CHALLENGES = {
    "rings": Challenge(
        {"law": "rings", "k": 1},
        [
            on("rings", "The rings", "Los anillos"),
            using("knn", "k-NN", "k-NN"),
            drawn(200),
            within(0.01),
        ],
        Text(
            "Many voters average the noise away, and a large sample keeps them all close to x: "
            "k is large and k/n is small, as the theorem asks.",
            "Muchos votantes promedian el ruido, y una muestra grande los mantiene cerca de x: "
            "k es grande y k/n es pequeño, como pide el teorema.",
        ),
    ),
    "memorise": Challenge(
        {"rule": "histogram", "h": 1},
        [
            on("moons", "The moons", "Las lunas"),
            using("histogram", "The histogram", "El histograma"),
            drawn(200),
            goal(
                "No training error", "Ningún error de entrenamiento", lambda a: not a.training_error
            ),
            risk_above(0.4),
        ],
        Text(
            "Each point has a cell to itself, and a new point almost always falls in an empty one. "
            "That is what the condition nh² → ∞ forbids.",
            "Cada punto tiene su propia celda, y uno nuevo casi siempre cae en una vacía. "
            "Eso es lo que impide la condición nh² → ∞.",
        ),
    ),
    "twice": Challenge(
        {"law": "normals", "k": 1, "n": 1000},
        [
            goal(
                "k-NN with k = 1 and the book's code",
                "k-NN con k = 1 y el código del libro",
                lambda a: a.uses("knn") and a.job["settings"]["k"] == 1,
            ),
            drawn(500),
            goal("L* ≥ 0.03", "L* ≥ 0.03", lambda a: a.law.bayes_risk >= 0.03),
            goal("Lₙ / L* ≥ 1.8", "Lₙ / L* ≥ 1.8", lambda a: a.risk >= 1.8 * a.law.bayes_risk > 0),
        ],
        Text(
            "Where labels are rarely wrong, 1-NN errs if the new label is wrong, and again if its "
            "neighbour's is: 2η(1 − η) is nearly twice min(η, 1 − η). The bound is on the limit, "
            "so one sample may even pass it.",
            "Donde las etiquetas rara vez fallan, 1-NN yerra si falla la nueva y también si falla "
            "la de su vecino: 2η(1 − η) es casi el doble de min(η, 1 − η). La cota es para el "
            "límite, así que una muestra puede incluso superarla.",
        ),
    ),
    "stump": Challenge(
        {"law": "custom", "rule": "stump", "n": 500},
        [
            using("stump", "The stump", "El árbol de un corte"),
            drawn(500),
            goal("L* ≤ 0.03", "L* ≤ 0.03", lambda a: a.law.bayes_risk <= 0.03),
            risk_above(0.4),
        ],
        Text(
            "The training error is close to Lₙ, so the stump is nearly the best of its class. "
            "The rest is approximation error, which no amount of data removes.",
            "El error de entrenamiento está cerca de Lₙ, así que el árbol es casi el mejor de su "
            "clase. El resto es error de aproximación, que ninguna cantidad de datos elimina.",
        ),
    ),
    "margin": Challenge(
        {"law": "normals", "rule": "perceptron", "n": 10, "sample": 5, "steps": 5000},
        [
            using("perceptron", "The perceptron", "El perceptrón"),
            goal("At most 20 points", "A lo sumo 20 puntos", lambda a: len(a.learner.X) <= 20),
            goal(
                "It stops by itself, with the classes separated",
                "Se detiene solo, con las clases separadas",
                lambda a: a.learner.trains and a.learner.is_finished,
            ),
            goal(
                "It takes 200 steps or more", "Da 200 pasos o más", lambda a: a.learner.steps >= 200
            ),
        ],
        Text(
            "The bound (R/γ)² knows nothing of n. A handful of points is enough to make the "
            "perceptron slow, if the margin γ between them is thin.",
            "La cota (R/γ)² no depende de n. Un puñado de puntos basta para que el perceptrón "
            "sea lento, si el margen γ entre ellos es estrecho.",
        ),
    ),
    "units": Challenge(
        {"law": "rings", "rule": "network", "n": 500, "units": 1, "steps": 1000},
        [
            on("rings", "The rings", "Los anillos"),
            using("network", "The network", "La red"),
            drawn(200),
            goal(
                "At most 4 units", "A lo sumo 4 unidades", lambda a: a.job["settings"]["units"] <= 4
            ),
            within(0.04),
        ],
        Text(
            "Each unit brings one soft line. It takes three to fence a region in, and more of them "
            "round the fence into the Bayes boundary.",
            "Cada unidad aporta una recta suave. Hacen falta tres para cercar una región, y con "
            "más el cerco se redondea hasta la frontera de Bayes.",
        ),
    ),
    "seed": Challenge(
        {"law": "valley", "rule": "self_training", "n": 1000, "h": 0.12, "steps": 5000},
        [
            on("valley", "The sine valley", "El valle sinusoidal"),
            using("self_training", "Self-training", "El autoentrenamiento"),
            drawn(1000),
            goal(
                "One seed of each class, each on its own side of the dashed line",
                "Una semilla de cada clase, cada una en su lado de la línea discontinua",
                Attempt.has_honest_seeds,
            ),
            goal(
                "The flood labels 95% of the points",
                "La inundación etiqueta el 95 % de los puntos",
                lambda a: bool(np.mean(a.learner.y >= 0) >= 0.95),
            ),
            risk_above(0.3),
        ],
        Text(
            "No label was wrong, yet a whole region is. The flood gives a cluster to whichever "
            "label reaches it first, so a good seed must lie deep inside its class.",
            "Ninguna etiqueta era falsa y, sin embargo, toda una región lo es. La inundación da "
            "cada grupo a la etiqueta que llega primero, así que una buena semilla debe estar bien "
            "dentro de su clase.",
        ),
    ),
    "bayes": Challenge(
        {"law": "xor", "rule": "own", "n": 10},
        [
            on("xor", "XOR", "XOR"),
            goal("At most 10 points", "A lo sumo 10 puntos", lambda a: len(a.learner.X) <= 10),
            within(0.002),
        ],
        Text(
            "Whoever knows the law needs no sample. Now try to go lower: nothing that you write "
            "will pass L* by more than the 0.001 or so to which Lₙ is computed.",
            "Quien conoce la distribución no necesita muestra. Ahora intenta bajar más: nada de lo "
            "que escribas mejorará L* en más que el error con que se calcula Lₙ, cerca de 0.001.",
        ),
    ),
}
