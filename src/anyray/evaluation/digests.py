"""The results in short, for `dvc metrics` and `dvc plots`."""

from pathlib import Path
from typing import Any

import pandas as pd

from anyray.evaluation.results import Results, write_result
from anyray.evaluation.stability import NEUTRAL, machine_flip_rates
from anyray.files import write_json


def metrics(results: Results) -> dict[str, Any]:
    """Three numbers for each variant. One that can't be measured is left out."""
    auc = results.auc
    columns = {
        "internal_auc": auc[auc["role"] == "internal"].groupby("variant")["auc"].min(),
        "worst_unseen_auc": auc[auc["role"] == "unseen"].groupby("variant")["auc"].min(),
        "flip_rate": machine_flip_rates(results.stability),
    }
    table = pd.DataFrame(columns).reindex(auc["variant"].unique()).astype(float).round(4)
    variants = {variant: row.dropna().to_dict() for variant, row in table.iterrows()}
    return {"format": 1, "synthetic": results.synthetic, "variants": variants}


def write_plots(folder: Path, results: Results, roc: pd.DataFrame) -> None:
    """The curves, and a template with a panel for each effect or machine and a line for each variant."""
    folder.mkdir()
    curves = results.stability[results.stability["effect"].isin(NEUTRAL)].dropna(subset="auc")
    curves = curves.rename(columns={"effect": "panel"})[["panel", "variant", "level", "auc", "flip_rate"]]
    # DVC pastes this text into a script element unescaped, so it must not be able to close that element.
    machines = roc["machine"].str.replace(r"(?i)<(/script|!--)", r"< \1", regex=True)
    for name, table in (("stability", curves), ("roc", roc.drop(columns="machine").assign(panel=machines))):
        write_result(folder / f"{name}.csv", table.assign(synthetic=results.synthetic))
    write_json(folder / "template.json", _template(results.synthetic))


def _template(synthetic: bool) -> dict[str, Any]:
    """Vega-Lite with DVC's anchors. DVC's own templates can't colour lines by a column."""

    def axis(name: str) -> dict[str, Any]:
        field, title = f"<DVC_METRIC_{name}>", f"<DVC_METRIC_{name}_LABEL>"
        return {"field": field, "title": title, "type": "quantitative", "scale": {"zero": False}}

    lines = {
        "color": {"field": "variant", "type": "nominal"},
        "strokeDash": {"field": "rev", "type": "nominal"},
    }
    return {
        "$schema": "https://vega.github.io/schema/vega-lite/v5.json",
        "data": {"values": "<DVC_METRIC_DATA>"},
        "title": {"text": "<DVC_METRIC_TITLE>", "subtitle": "Synthetic phantoms" if synthetic else ""},
        "facet": {"field": "panel", "type": "nominal", "title": None},
        "columns": 4,
        "resolve": {"scale": {"x": "independent"}},
        "spec": {"mark": "line", "encoding": {"x": axis("X"), "y": axis("Y"), **lines}},
    }
