"""A whole report from made-up scores."""

from anyray.config.evaluation import Evaluate
from anyray.config.learning import Variant
from anyray.evaluation.results import Results
from anyray.evaluation.scores import Scores
from anyray.learning.card import Card
from anyray.promotion.outcome import Gate, Outcome
from anyray.report.study import study_report
from anyray.stages.evaluate import write_results
from tests.evaluation.studies import SKILL, score_rows, sweep_rows


def report(folder, table, skill=SKILL, seeds=3, synthetic=False, passed=True):
    """The first machine in the table is the training machine, and the candidate is xm's last seed."""
    rows, train_on = score_rows(table, skill, seeds), table.machine[0]
    scores = Scores.from_rows(rows)
    write_results(folder, scores, sweep_rows(rows, train_on), Evaluate(), train_on, synthetic)
    groups = [{"machine": train_on, "split": "development", "normal": 700, "abnormal": 500, "patients": 1100}]
    for machine, own in table.groupby("machine"):
        counts = {
            "normal": sum(own.label == 0),
            "abnormal": sum(own.label),
            "patients": own.patient.nunique(),
        }
        groups.append({"machine": machine, "split": "test", **counts})
    used = 1200 + len(table)
    cohort = {
        "data_hash": "c0ffee" * 4,
        "files": used + 9,
        "label_rows": used + 7,
        "used": used,
        "kappa": 0.81,
    }
    cohort |= {
        "skipped": {"not an image": 2},
        "set_aside": {"lateral view": 4, "truncated": 3},
        "excluded": {},
    }
    gate = Gate(name="AUC", machine=table.machine.iloc[-1], passed=passed, detail="The floor is 0.8.")
    card = Card(
        variant="xm",
        seed=seeds - 1,
        backbone="resnet18",
        frame=320,
        normalisation="xm",
        slope=1,
        intercept=0,
        threshold=0.4,
        started_from="ImageNet weights",
        augmentation="xm",
        objective="plain",
        train_on=train_on,
        synthetic=synthetic,
        data_hash="decade" * 4,
        code_version="0.1.0+abc",
        training_images=960,
        validation_images=240,
        validation_auc=0.95,
        crop={"segmenter": "/home/someone/lungs.safetensors"},
    )
    outcome = Outcome(
        model="chest",
        version="3",
        variant=card.variant,
        seed=card.seed,
        gates=[gate],
        promoted=passed,
        champion="3" if passed else None,
        headline="Version 3 was judged.",
    )
    return study_report(
        name="chest",
        variants={
            name: Variant(normalisation="none", train={"steps": 550} if name == "xm" else {})
            for name in skill
        },
        settings=Evaluate(),
        cohort=cohort | {"groups": groups},
        validation={"checks": [{"name": "both classes", "passed": True, "observed": "700 and 500"}]},
        results=Results.read(folder),
        scores=scores,
        outcome=outcome,
        card=card,
    )
