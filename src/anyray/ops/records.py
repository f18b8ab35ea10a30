"""What MLflow is told about a study. Nothing here names a person, a file or a folder."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from anyray.config.evaluation import Evaluate
from anyray.evaluation.performance import measure
from anyray.evaluation.scores import Scores
from anyray.files import read_json
from anyray.learning.card import Card
from anyray.ops.connection import safe_key
from anyray.ops.tracking import Record
from anyray.promotion.identity import model_digest

_MEASURES = ("auc", "sensitivity", "specificity")
# Settings that can hold a path, and the values of each that are not one.
_PATHS = {"crop.segmenter": (None,), "train.weights": ("imagenet", "random")}


def flatten(settings: Mapping[str, Any], prefix: str = "") -> dict[str, str]:
    """Nested settings as dotted keys with text values."""
    flat: dict[str, str] = {}
    for name, value in settings.items():
        key = prefix + safe_key(name)
        if isinstance(value, Mapping):
            flat |= flatten(value, f"{key}.")
        elif key in _PATHS and value not in _PATHS[key]:
            flat[key] = "own file"
        else:
            flat[key] = value if isinstance(value, str) else json.dumps(value)
    return flat


def model_record(folder: Path, params: Mapping[str, str], scores: pd.DataFrame, settings: Evaluate) -> Record:
    """One variant and seed. `scores` may hold other models' rows too."""
    card = Card.read(folder)
    metrics = {"threshold": card.threshold, "selected_validation_auc": card.validation_auc}
    own = scores[(scores.variant == card.variant) & (scores.seed == card.seed)]
    for machine, rows in own.groupby("machine", observed=True):
        (row,) = measure(Scores.from_rows(rows), settings)
        metrics |= {f"{name}/{safe_key(machine)}": row[name] for name in _MEASURES if pd.notna(row[name])}
    return Record(
        name=f"{card.variant}/seed-{card.seed}",
        params={"variant": card.variant, "seed": str(card.seed), **params},
        tags={
            "data_hash": card.data_hash,
            "code_version": card.code_version,
            "synthetic": json.dumps(card.synthetic),
            "model_digest": model_digest(folder),
        },
        metrics=metrics,
        curves=read_json(folder / "history.json")["curves"],
    )


def study_record(
    name: str, params: Mapping[str, str], summary: Mapping[str, Any], code: str, children: Sequence[Record]
) -> Record:
    """The parent run: each variant's mean over its seeds, and the machine behind each key."""
    values: dict[str, list[float]] = {}
    for child in children:
        for key, value in child.metrics.items():
            if "/" in key:
                values.setdefault(f"{child.params['variant']}/{key}", []).append(value)
    machines = sorted({group["machine"] for group in summary["groups"]})
    return Record(
        name=name,
        params=params,
        tags={
            "data_hash": summary["data_hash"],
            "code_version": code,
            "synthetic": json.dumps(summary["synthetic"]),
            **{f"machine/{safe_key(machine)}": machine for machine in machines},
        },
        metrics={key: sum(each) / len(each) for key, each in values.items()},
    )
