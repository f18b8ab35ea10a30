"""Write the HTML report, and add it to the study's MLflow run."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from anyray.config.cohort import Repeats
from anyray.config.evaluation import Evaluate
from anyray.config.learning import Variant
from anyray.evaluation.results import Results
from anyray.evaluation.scores import Scores
from anyray.files import read_json
from anyray.learning.card import Card, find_models
from anyray.ops.tracking import log_file
from anyray.promotion.outcome import Outcome
from anyray.report.study import study_report


def run(
    *,
    name: str,
    variants: Mapping[str, Variant],
    repeats: Repeats,
    evaluate: Evaluate,
    summary: Path,
    validation: Path,
    results: Path,
    scores: Path,
    promotion: Path,
    run: Path,
    models: list[Path],
    out: Path,
) -> None:
    outcome = Outcome.model_validate_json(promotion.read_bytes())
    page = study_report(
        name=name,
        variants=variants,
        settings=evaluate,
        cohort=read_json(summary),
        validation=read_json(validation),
        results=Results.read(results),
        scores=Scores.from_rows(pd.read_parquet(scores)),
        outcome=outcome,
        card=Card.read(find_models(models, variants, repeats.seeds)[outcome.variant, outcome.seed]),
    )
    out.write_text(page, "utf-8")
    log_file(run, out, "report.html")
