"""Log the study to MLflow. It runs after training, so an outage can't cost a model."""

from pathlib import Path

import pandas as pd

from anyray.config.cohort import Cohort, Repeats
from anyray.config.crop import Crop
from anyray.config.evaluation import Evaluate
from anyray.config.learning import Sweep, Train, Variant
from anyray.files import read_json, write_json
from anyray.fingerprint import code_version
from anyray.learning.card import find_models
from anyray.ops.records import flatten, model_record, study_record
from anyray.ops.tracking import log_study
from anyray.promotion.identity import registry_name

TABLES = ("auc.csv", "comparisons.csv", "stability.csv")


def run(
    *,
    name: str,
    cohort: Cohort,
    crop: Crop,
    variants: dict[str, Variant],
    repeats: Repeats,
    train: Train,
    sweep: Sweep,
    evaluate: Evaluate,
    summary: Path,
    results: Path,
    scores: Path,
    models: list[Path],
    out: Path,
) -> None:
    training = {"cohort": cohort, "crop": crop, "repeats": repeats, "train": train}
    shared = {key: section.model_dump(mode="json") for key, section in training.items()}
    recipes = {key: variant.model_dump(mode="json") for key, variant in variants.items()}
    table, facts = pd.read_parquet(scores), read_json(summary)

    used = {key: own | shared | {"train": shared["train"] | own["train"]} for key, own in recipes.items()}
    children = [
        model_record(folder, flatten(used[variant]), table, evaluate)
        for (variant, _), folder in find_models(models, variants, repeats.seeds).items()
    ]
    rest = {"variants": recipes, "sweep": sweep.model_dump(), "evaluate": evaluate.model_dump()}
    parent = study_record(name, flatten(shared | rest), facts, code_version(), children)
    files = {"cohort.json": summary} | {table: results / table for table in TABLES}
    receipt = log_study(registry_name(name, facts["synthetic"]), parent, children, files)
    write_json(out, receipt.model_dump())
