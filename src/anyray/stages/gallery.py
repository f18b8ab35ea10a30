"""Show crops, normalisations and the worst errors, in a page that stays on the user's disk."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from anyray.config.cohort import Repeats
from anyray.config.learning import Variant
from anyray.learning.card import find_models
from anyray.learning.devices import use_device
from anyray.learning.model import Model
from anyray.promotion.outcome import Outcome
from anyray.report.gallery import gallery
from anyray.store import ImageSet


def run(
    *,
    variants: Mapping[str, Variant],
    repeats: Repeats,
    test: Path,
    scores: Path,
    promotion: Path,
    models: list[Path],
    out: Path,
) -> None:
    use_device("cpu")
    outcome = Outcome.model_validate_json(promotion.read_bytes())
    folders = find_models(models, variants, repeats.seeds)
    sharing: dict[str, list[str]] = {}  # the variants that have each normalisation
    for name, variant in variants.items():
        sharing.setdefault(variant.normalisation.model_dump_json(), []).append(name)
    shown = {", ".join(names): Model.load(folders[names[0], 0]) for names in sharing.values()}

    candidate = Model.load(folders[outcome.variant, outcome.seed])
    own = pd.read_parquet(scores, filters=[("variant", "==", outcome.variant), ("seed", "==", outcome.seed)])
    out.write_text(gallery(ImageSet.open(test), own, candidate, shown), "utf-8")
