"""What a sound cohort looks like, as Great Expectations suites. Each expectation says how to meet it."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import pandas as pd

from anyray.cohort.ledger import heavy_losses, set_aside
from anyray.cohort.patients import CROWD, CROWD_SHARE
from anyray.cohort.splits import BUCKETS, is_validation
from anyray.config.cohort import Checks, Repeats

_COLUMNS = ["image", "patient", "bucket", "label", "machine", "sex", "age", "view"]
_REBUILD = "The image sets were changed after ingest, or come from different runs. Run ingest again."
_LEDGER = "The ledger, private/ledger.csv, gives the reason for each file that is not used."


class Rule(NamedTuple):
    name: str
    expectation: str  # a class in great_expectations.expectations
    arguments: dict[str, Any]
    fix: str
    observed: str = ""  # where the expectation's own result would say too little


@dataclass(frozen=True)
class Outcome:
    name: str
    passed: bool
    observed: str
    fix: str


def check_cohort(
    development: pd.DataFrame, test: pd.DataFrame, summary: dict[str, Any], checks: Checks, repeats: Repeats
) -> list[Outcome]:
    import great_expectations as gx
    from great_expectations.data_context.types import base

    context = gx.get_context(
        mode="ephemeral",
        project_config=base.DataContextConfig(
            store_backend_defaults=base.InMemoryStoreBackendDefaults(),
            data_docs_sites={},
            analytics_enabled=False,
            progress_bars=base.ProgressBarsConfig(globally=False),
        ),
    )
    source = context.data_sources.add_pandas("cohort")

    def validate(name: str, table: pd.DataFrame, rules: list[Rule]) -> list[Outcome]:
        suite = gx.ExpectationSuite(name=name)
        for rule in rules:
            suite.add_expectation(
                getattr(gx.expectations, rule.expectation)(**rule.arguments, meta={"rule": rule.name})
            )
        batches = source.add_dataframe_asset(name).add_batch_definition_whole_dataframe(name)
        found = batches.get_batch({"dataframe": table}).validate(suite, result_format="BASIC").results
        results = {result.expectation_config.meta["rule"]: result for result in found}  # type: ignore[union-attr]
        return [_outcome(rule, results[rule.name]) for rule in rules]

    images = pd.concat([development, test], ignore_index=True)
    outcomes = validate("schema", images, _schema())
    if all(outcome.passed for outcome in outcomes):  # the other suites' tables rely on it
        outcomes += validate("patients", *_patients(development, test))
        outcomes += validate("repeats", *_repeats(development, repeats))
        outcomes += validate("totals", *_totals(development, test, summary, checks))
        outcomes += validate("machines", *_machines(summary, checks))
    return outcomes


def _outcome(rule: Rule, result: Any) -> Outcome:
    """Counts only: the values that fail may be about patients."""
    if "unexpected_count" in result.result:
        observed = "{unexpected_count:,} of {element_count:,} fail".format(**result.result)
    else:
        observed = "as expected" if result.success else "not as expected"
    return Outcome(rule.name, bool(result.success), rule.observed or observed, rule.fix)


def _between(
    name: str, column: str, low: float | None, high: float | None, fix: str, observed: str = ""
) -> Rule:
    arguments = {"column": column, "min_value": low, "max_value": high}
    return Rule(name, "ExpectColumnValuesToBeBetween", arguments, fix, observed)


def _schema() -> list[Rule]:
    def rule(name: str, expectation: str, **arguments: Any) -> Rule:
        return Rule(name, expectation, arguments, _REBUILD)

    return [
        rule("The table has the expected columns", "ExpectTableColumnsToMatchSet", column_set=_COLUMNS),
        *(
            rule(f"Every image has a {column}", "ExpectColumnValuesToNotBeNull", column=column)
            for column in ("label", "machine", "patient", "bucket")
        ),
        rule(
            "Labels are normal or abnormal", "ExpectColumnValuesToBeInSet", column="label", value_set=[0, 1]
        ),
        rule(
            "Patients are pseudonyms", "ExpectColumnValuesToMatchRegex", column="patient", regex="^[0-9a-f]+$"
        ),
        _between("Buckets are in range", "bucket", 0, BUCKETS - 1, _REBUILD),
        rule("No image is used twice, or on both sides", "ExpectColumnValuesToBeUnique", column="image"),
    ]


def _patients(development: pd.DataFrame, test: pd.DataFrame) -> tuple[pd.DataFrame, list[Rule]]:
    images = pd.concat([development.assign(side=0), test.assign(side=1)], ignore_index=True)
    own = images.groupby(["machine", "patient"])["side"].transform("size")
    share = own / images.groupby("machine")["side"].transform("size")
    images["crowd"] = share.where(own > CROWD, 0)
    table = images.groupby("patient").agg(
        sides=("side", "nunique"), buckets=("bucket", "nunique"), crowd=("crowd", "max")
    )
    return table.reset_index(drop=True), [
        _between("No patient is on both sides", "sides", 1, 1, _REBUILD),
        _between("No patient is in both training and validation", "buckets", 1, 1, _REBUILD),
        _between(
            "No patient id covers much of a machine",
            "crowd",
            0,
            CROWD_SHARE,
            "The id is probably a placeholder. `anyray check` shows it: add it to cohort.placeholder_ids in "
            "params.yaml, or give the label table a patient column.",
        ),
    ]


def _repeats(development: pd.DataFrame, repeats: Repeats) -> tuple[pd.DataFrame, list[Rule]]:
    labels = development["label"].to_numpy()
    held = [
        is_validation(development["bucket"], seed, repeats.validation_share) for seed in range(repeats.seeds)
    ]
    fixes = {
        "training": f"Add patients of the missing class, or train on another machine. {_LEDGER}",
        "validation": "Add patients of the rarer class, or raise repeats.validation_share in params.yaml.",
    }
    table, rules = pd.DataFrame(), []
    for part, members in (("training", [~mask for mask in held]), ("validation", held)):
        counts = pd.DataFrame([[(labels[mask] == label).sum() for label in (0, 1)] for mask in members])
        table[part] = counts.min(axis=1)
        observed = "at the fewest, {:,} normal and {:,} abnormal".format(*counts.min())
        rules.append(
            _between(f"Every seed has both classes for {part}", part, 1, None, fixes[part], observed)
        )
    return table, rules


def _machines(summary: dict[str, Any], checks: Checks) -> tuple[pd.DataFrame, list[Rule]]:
    """A machine that drops out would never be judged, and one that loses its sick would look too good."""
    heavy = heavy_losses(summary["losses"], checks.max_set_aside)
    name = f"No machine loses over {checks.max_set_aside * 100:g}% of its images"
    fix = f"{_LEDGER} Fix them, take the machine's rows and files out, or raise checks.max_set_aside."
    return pd.DataFrame({"heavy": [len(heavy)]}), [
        _between(name, "heavy", 0, 0, fix, "; ".join(heavy) or "none does")
    ]


def _totals(
    development: pd.DataFrame, test: pd.DataFrame, summary: dict[str, Any], checks: Checks
) -> tuple[pd.DataFrame, list[Rule]]:
    share, in_words = set_aside(summary)
    commonest = ", ".join(f"{cause} ({count:,})" for cause, count in list(summary["set_aside"].items())[:3])
    table = pd.DataFrame(
        {
            "set_aside": [share],
            "test": len(test),
            "strangers": (development["machine"] != summary["train_on"]).sum(),
        }
    )
    return table, [
        _between(
            f"At most {checks.max_set_aside * 100:g}% of files and rows are set aside",
            "set_aside",
            0,
            checks.max_set_aside,
            f"Fix the commonest causes: {commonest}. {_LEDGER} If intended, raise checks.max_set_aside.",
            in_words,
        ),
        _between(
            "There are test images",
            "test",
            1,
            None,
            "Add images from another machine, or raise cohort.test_share in params.yaml.",
            f"{len(test):,} images",
        ),
        _between(
            "Only the training machine is trained on",
            "strangers",
            0,
            0,
            _REBUILD,
            f"{table['strangers'][0]:,} other images",
        ),
    ]
