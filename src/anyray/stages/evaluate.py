"""Score the test images with every model, and compare the variants on each machine."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from anyray.config.cohort import Repeats
from anyray.config.evaluation import Evaluate
from anyray.config.learning import Variant
from anyray.errors import AnyrayError
from anyray.evaluation.comparisons import comparison_table
from anyray.evaluation.digests import metrics, write_plots
from anyray.evaluation.performance import auc_table, roc_table
from anyray.evaluation.results import Results
from anyray.evaluation.scores import CASE_COLUMNS, Scores
from anyray.evaluation.stability import read_sweeps, stability_table
from anyray.files import write_json
from anyray.learning.card import Card, find_models
from anyray.store import ImageSet


def run(
    *,
    variants: Mapping[str, Variant],
    repeats: Repeats,
    evaluate: Evaluate,
    crops: Path,
    models: list[Path],
    sweeps: list[Path],
    results: Path,
    scores: Path,
) -> None:
    images = ImageSet.open(crops)
    folders = list(find_models(models, variants, repeats.seeds).values())
    swept = read_sweeps(sweeps, variants, repeats.seeds)
    rows = _score(folders, images, evaluate.device)
    rows.to_parquet(scores, index=False)
    write_results(
        results, Scores.from_rows(rows), swept, evaluate, images.facts.train_on, images.facts.synthetic
    )


def _score(folders: list[Path], images: ImageSet, device: str) -> pd.DataFrame:
    from anyray.learning.scoring import score_crops

    cases, parts = images.table[CASE_COLUMNS], []
    for folder, values in zip(folders, score_crops(folders, images, device), strict=True):
        card = Card.read(folder)
        if not np.isfinite(values).all():
            raise AnyrayError(
                f"Seed {card.seed} of {card.variant} gives scores that are not numbers, so its training "
                "diverged. Lower train.learning_rate."
            )
        called = values >= card.threshold
        parts.append(cases.assign(variant=card.variant, seed=card.seed, score=values, abnormal=called))
    return pd.concat(parts, ignore_index=True)[["variant", "seed", *CASE_COLUMNS, "score", "abnormal"]]


def write_results(
    folder: Path, scores: Scores, sweeps: pd.DataFrame, settings: Evaluate, train_on: str, synthetic: bool
) -> None:
    tables = (
        auc_table(scores, settings, train_on),
        comparison_table(scores, settings, train_on),
        stability_table(sweeps, settings),
    )
    results = Results(*(table.assign(synthetic=synthetic) for table in tables))
    folder.mkdir()
    results.write(folder)
    write_json(folder / "metrics.json", metrics(results))
    write_plots(folder / "plots", results, roc_table(scores, settings, train_on))
