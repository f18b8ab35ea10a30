"""Register the best candidate as the challenger, and make it the champion if it passes every gate."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from anyray.config.cohort import Repeats
from anyray.config.learning import Variant
from anyray.config.promotion import Promote
from anyray.cores import batches, thread_map
from anyray.errors import AnyrayError
from anyray.evaluation.stability import read_sweeps
from anyray.files import read_json, write_json
from anyray.learning.card import Card, find_models
from anyray.ops.connection import connect
from anyray.ops.registry import Registry
from anyray.ops.tracking import parent_run
from anyray.ops.versions import model_folder, read_exposure
from anyray.promotion import gates as gating
from anyray.promotion.candidate import pick_candidate
from anyray.promotion.exposure import Exposure
from anyray.promotion.identity import registry_name
from anyray.promotion.outcome import Gate, Outcome, headline
from anyray.store import ImageSet
from anyray.terminal import progress


def run(
    *,
    name: str,
    variants: dict[str, Variant],
    repeats: Repeats,
    promote: Promote,
    development: Path,
    test: Path,
    validation: Path,
    scores: Path,
    run: Path,
    models: list[Path],
    sweeps: list[Path],
    out: Path,
) -> None:
    swept = read_sweeps(sweeps, variants, repeats.seeds)
    variant, seed = pick_candidate(swept, list(variants), repeats.seeds)
    folder = find_models(models, variants, repeats.seeds)[variant, seed]
    card, learnt, held = Card.read(folder), ImageSet.open(development), ImageSet.open(test)
    own = pd.read_parquet(scores, filters=[("variant", "==", variant), ("seed", "==", seed)])
    if card.data_hash != learnt.facts.data_hash or set(own.image) != set(held.table.image):
        raise AnyrayError(
            "The models or their scores come from other data. `anyray run` brings them up to date."
        )

    unproven = gating.unproven_machines(own, card.train_on, promote)
    fixed = [
        gating.data_gate(
            read_json(validation), proven_on_phantoms=held.facts.synthetic and not card.synthetic
        ),
        *gating.machine_gates(own, card.train_on, promote),
        gating.flip_gate(swept[(swept.variant == variant) & (swept.seed == seed)], promote),
    ]
    facts = {
        "test_data_hash": held.facts.data_hash,
        "unproven": json.dumps(unproven),
        "rules": promote.model_dump_json(),
    }

    with connect() as connection:
        registry = Registry(connection.client, registry_name(name, card.synthetic))
        version = registry.register(folder, Exposure.of(learnt), parent_run(connection, run))
        while True:  # until no other promotion or rollback came in between
            standing, gates, slipped = registry.standing(version), list(fixed), []
            if standing.rolled_back_as:
                detail = f"This model was rolled back as version {standing.rolled_back_as}."
                gates.append(Gate(name="rollback history", passed=False, detail=detail))
            if standing.rival:
                try:
                    theirs = _score_version(registry, standing.rival, learnt, held)
                except AnyrayError as error:
                    detail = f"Version {standing.rival} can't be compared with. {error}"
                    gates.append(Gate(name="non-inferiority", passed=False, detail=detail))
                else:
                    scored = theirs.set_index("image").score
                    gates += gating.comparison_gates(own, scored, f"version {standing.rival}", promote)
                    slipped = gating.failed_floors(theirs, promote)
            if registry.settle(version, standing, gates, facts):
                break

    champion = version if all(gate.passed for gate in gates) else standing.champion
    outcome = Outcome(
        model=registry.name,
        version=version,
        variant=variant,
        seed=seed,
        promoted=champion == version,
        champion=champion,
        headline=headline(registry.name, version, champion, gates, unproven, slipped),
        unproven=tuple(unproven),
        gates=tuple(gates),
    )
    write_json(out, outcome.model_dump())


def _score_version(registry: Registry, rival: str, development: ImageSet, test: ImageSet) -> pd.DataFrame:
    """A registered version's scores and calls, for those of today's test images that are new to it."""
    from anyray.learning.devices import batch_for, use_device
    from anyray.learning.model import Model

    version = registry.versions()[rival]
    rows = read_exposure(registry.client, version).strangers(development, test)
    with model_folder(registry.client, version) as folder:
        model = Model.load(folder, use_device("cpu"))

    def score(batch: slice) -> NDArray[np.float64]:
        return model.score_frames(test.read("frames", rows.index[batch].to_numpy()))[0]

    theirs, parts = np.empty(len(rows)), batches(len(rows), batch_for(model.card.crop.size, model.device))
    with progress(f"Scoring version {rival}", len(rows)) as advance:
        for batch, scores in zip(parts, thread_map(score, parts), strict=True):
            theirs[batch] = scores
            advance(len(scores))
    return rows.assign(score=theirs, abnormal=theirs >= model.threshold).dropna(subset="score")
