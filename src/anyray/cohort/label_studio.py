"""Label Studio's JSON exports, laid out as its CSV export is: a row for each annotation."""

import json
import re
from collections.abc import Iterator
from typing import Any

import pandas as pd

from anyray.cohort.columns import names_for
from anyray.errors import AnyrayError
from anyray.tables import MAX_CELLS, MAX_ROWS, TOO_LARGE, clean, plain

FINAL = "annotation is ground truth"  # the column that marks a call which overrules the other readers'


def is_json(text: str) -> bool:
    return re.match(r'\s*(\[\s*[{\]]|\{\s*")', text) is not None


def read_tasks(text: str, label_is_named: bool) -> pd.DataFrame:
    """Rows are indexed by their task's place in the file, from 1. A model's predictions are never labels."""
    try:
        tasks = json.loads(text, parse_float=str, parse_int=str)
        asked = {plain(name) for task in tasks for one in _annotations(task) for name in _answers(one)}
        taken = _taken(asked, label_is_named)
        rows = [(number, row) for number, task in enumerate(tasks, start=1) for row in _rows(task, taken)]
    except json.JSONDecodeError as error:
        raise AnyrayError(
            f"The label table is not valid JSON: line {error.lineno}, column {error.colno}."
        ) from None
    except AttributeError, KeyError, TypeError, RecursionError:
        raise AnyrayError(
            "The label table is JSON, but not a list of tasks as Label Studio exports."
        ) from None
    if len(rows) > MAX_ROWS or len(rows) * len({name for _, row in rows for name in row}) > MAX_CELLS:
        raise AnyrayError(TOO_LARGE)
    if not rows:
        raise AnyrayError("The table is empty.")
    table = pd.DataFrame([row for _, row in rows], index=[number for number, _ in rows], dtype=object)
    return table.fillna("")


def _annotations(task: dict[str, Any]) -> list[dict[str, Any]]:
    return [one for one in task.get("annotations") or () if not one.get("was_cancelled")]


def _answers(annotation: dict[str, Any]) -> dict[str, str]:
    answers: dict[str, list[str]] = {}
    for result in annotation.get("result") or ():
        if choices := result.get("value", {}).get("choices"):
            answers.setdefault(_text(result["from_name"]), []).append(_text(choices))
    return {name: "|".join(texts) for name, texts in answers.items()}


def _taken(asked: set[str], label_is_named: bool) -> set[str]:
    """The names under which something that came with a task, such as a first guess, would pass for a call."""
    if not asked:
        return set()
    labels = set(names_for("label"))
    stand_ins = () if label_is_named or asked & labels else names_for("findings")
    return (asked - {*names_for("image", "machine", "patient", "sex", "age", "view")}).union(
        labels, stand_ins
    )


def _rows(task: dict[str, Any], taken: set[str]) -> Iterator[dict[str, str]]:
    if not isinstance(task.get("data"), dict):  # the JSON-MIN export is flat already
        yield {name: _text(value) for name, value in task.items()}
        return
    data = {
        f"data.{key}" if plain(key) in taken else key: _text(value) for key, value in task["data"].items()
    }
    for annotation in _annotations(task) or [{}]:
        reader = annotation.get("completed_by")
        yield {
            **data,
            "annotator": _text(
                reader.get("id") or reader.get("email") if isinstance(reader, dict) else reader
            ),
            FINAL: "yes" if annotation.get("ground_truth") is True else "",
            **_answers(annotation),
        }


def _text(value: Any) -> str:
    if isinstance(value, dict):
        value = value.get("choices")
    if isinstance(value, list):
        return "|".join(map(_text, value))
    return "" if value is None else clean(value).encode(errors="replace").decode()
