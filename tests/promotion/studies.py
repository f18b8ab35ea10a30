"""A finished study, as far as the promote stage sees it, around two real tiny models."""

import shutil
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from anyray.config.cohort import Repeats
from anyray.config.promotion import Promote
from anyray.files import read_json, write_json
from anyray.learning.card import Card
from anyray.learning.model import Model
from anyray.ops.tracking import Record, log_study
from anyray.stages import promote
from anyray.store import ImageSet
from tests import models
from tests.promotion.builders import sweep_rows

LENIENT = {"min_cases": 4, "min_auc": 0, "min_sensitivity": 0, "min_specificity": 0}


def write_material(folder):
    """`good` and `bad` rank the test images in opposite orders, and the labels agree with `good`."""
    good, bad = models.write_model(folder / "good"), models.write_model(folder / "bad")
    card = Card.read(good)
    card.model_copy(update={"slope": -card.slope}).write(bad)
    test = ImageSet.open(models.write_frames(folder / "test", count=32, seed=1))
    scores, problems = Model.load(good).score_frames(test.read("frames", slice(None)))
    assert not any(problems)
    ranks = scores.argsort().argsort()
    table = test.table.assign(
        label=(ranks >= 16) * 1, machine=np.where(ranks % 2, "phantom-dr", "IH_CR3,<b>")
    )
    ImageSet.create(test.folder, table, test.facts)
    shutil.copytree(models.prepared() / "frames", folder / "development")
    write_json(folder / "validation.json", {"passed": True, "checks": []})
    return folder


@dataclass
class Study:
    folder: Path  # a copy of what write_material made
    name: str

    def change(self, which, table=lambda table: table, **facts):
        images = ImageSet.open(self.folder / which)
        ImageSet.create(images.folder, table(images.table), images.facts.model_copy(update=facts))

    def promote(self, model, card=None, **rules):
        """Make `model` the study's only one, with changes to its card, and run the stage."""
        root, test = self.folder, ImageSet.open(self.folder / "test")
        folder = shutil.copytree(root / model, root / "models" / "seed-0", dirs_exist_ok=True)
        Card.read(folder).model_copy(update=card or {}).write(folder)
        loaded = Model.load(folder)
        scores, _ = loaded.score_frames(test.read("frames", slice(None)))
        table = test.table.assign(variant="xm", seed=0, score=scores, abnormal=scores >= loaded.threshold)
        table.to_parquet(root / "own-scores.parquet")
        (root / "sweep").mkdir(exist_ok=True)
        sweep = pd.concat(sweep_rows("xm", 0, split) for split in ("validation", "test"))
        sweep.to_parquet(root / "sweep" / "scores.parquet")
        receipt = log_study(self.name, Record("study", {"name": self.name}, {}, {}), [], {})
        write_json(root / "run.json", receipt.model_dump())
        promote.run(
            name=self.name,
            variants={"xm": models.XM},
            repeats=Repeats(seeds=1),
            promote=Promote(**LENIENT | rules),
            development=root / "development",
            test=root / "test",
            validation=root / "validation.json",
            scores=root / "own-scores.parquet",
            run=root / "run.json",
            models=[root / "models"],
            sweeps=[root / "sweep"],
            out=root / "promotion.json",
        )
        return read_json(root / "promotion.json")
