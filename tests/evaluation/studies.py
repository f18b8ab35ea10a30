"""Made-up scores and sweeps, in the shapes that the stages pass on."""

import numpy as np
import pandas as pd
from scipy.special import expit

AWKWARD = ["=1+1", "NA", "007", "<b>x</b>", "$x$", "../x", "Röntgen 2", "IH_CR3,Mobile", "[red]", "_a"]
SKILL = {"baseline": 1.0, "he": 2.2, "xm": 2.2}  # how far apart each variant puts the classes
CONDITIONS = [
    *[("clean", ""), ("gamma", "0.5"), ("gamma", "2"), ("sharpness", "-12"), ("sharpness", "4")],
    *[("noise", "0.1"), ("machine", "mobile"), ("machine", "grid-moire")],
]


def cases(machines):
    """`machines` gives each one's numbers of normal and abnormal images. Every tenth patient has two."""
    rng = np.random.default_rng(0)
    rows = [
        (name, label) for name, counts in machines.items() for label in (0, 1) for _ in range(counts[label])
    ]
    table = pd.DataFrame(rows, columns=["machine", "label"])
    return table.assign(
        image=[f"digest{n:06}" for n in table.index],
        patient=[f"pseudonym{n - (n % 10 == 9):06}" for n in table.index],
        sex=rng.choice(["F", "M", ""], len(table)),
        age=rng.choice([9, 35, 55, 80, np.nan], len(table)),
        view=rng.choice(["PA", "AP"], len(table)),
    )


def score_rows(table, skill=SKILL, seeds=3):
    rng = np.random.default_rng(1)
    shared, parts = rng.normal(0, 0.8, len(table)), []
    for variant, separation in skill.items():
        for seed in range(seeds):
            score = expit(2 * (separation * (table.label - 0.5) + shared + rng.normal(0, 0.6, len(table))))
            parts.append(table.assign(variant=variant, seed=seed, score=score, abnormal=score >= 0.4))
    return pd.concat(parts, ignore_index=True)


def sweep_rows(rows, train_on):
    rng = np.random.default_rng(2)
    clean = rows.loc[rows.machine == train_on, ["variant", "seed", "image", "patient", "label", "score"]]
    parts = []
    for effect, level in CONDITIONS:
        score = (clean.score + (effect != "clean") * rng.normal(0, 0.15, len(clean))).clip(0, 1)
        flipped = (score >= 0.4) != (clean.score >= 0.4)
        facts = {"effect": effect, "level": level, "held_out": level == "grid-moire"}
        parts.append(clean.assign(split="test", **facts, score=score, flipped=flipped))
        parts.append(clean.assign(split="validation", **facts, score=0.5, flipped=True))
    return pd.concat(parts, ignore_index=True)
