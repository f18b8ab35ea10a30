"""The options that say how to read a label table. `anyray check` and `anyray init` share them."""

import functools
import inspect
from collections.abc import Callable, Mapping
from typing import Annotated, Any

import typer

# For each key of `cohort:` in params.yaml, its help.
_COLUMNS = {
    "image_column": "The column of file names or SOP Instance UIDs.",
    "label_column": "The column of labels or findings.",
    "findings_column": "A column of findings beside the labels.",
    "machine_column": "The column of machines. '' uses the DICOM headers.",
    "patient_column": "The column of patient ids. '' uses the DICOM headers.",
    "reader_column": "The column that says who gave the label.",
}
_LISTS = {
    "targets": "A finding that counts as abnormal, in place of the built-in list.",
    "normal_words": "Another label that means normal.",
    "abnormal_words": "Another label that means abnormal.",
    "placeholder_ids": "A patient id that stands for 'unknown'.",
}


def _flag(key: str) -> str:
    return "--" + key.replace("_", "-").removesuffix("s")


def _option(key: str, kind: Any, metavar: str, text: str) -> inspect.Parameter:
    annotation = Annotated[kind, typer.Option(_flag(key), metavar=metavar, help=text)]
    return inspect.Parameter(key, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


def with_label_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command these options. Its parameter `labelling` gets those used, as `cohort:` keys."""

    @functools.wraps(command)
    def wrapper(*args: Any, **options: Any) -> None:
        given = {key: options.pop(key, None) for key in (*_COLUMNS, *_LISTS)}
        command(
            *args, **options, labelling={k: value for k, value in given.items() if value not in (None, [])}
        )

    parameters = [
        *(own for own in inspect.signature(command).parameters.values() if own.name != "labelling"),
        *(_option(key, str | None, "NAME", text) for key, text in _COLUMNS.items()),
        *(_option(key, list[str] | None, "TEXT", f"{text} Repeatable.") for key, text in _LISTS.items()),
    ]
    wrapper.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return wrapper


def as_arguments(labelling: Mapping[str, Any]) -> list[str]:
    """The same options again, for a command line."""
    pairs = [(key, one) for key, value in labelling.items() for one in (value if key in _LISTS else [value])]
    return [word for key, value in pairs for word in (_flag(key), value)]


def check_labels(labels: str, train_on: str, labelling: Mapping[str, Any]) -> None:
    """Refuse a table, or a training machine, that ingest would refuse. No image is read."""
    from anyray.cohort.reasons import in_full
    from anyray.cohort.survey import check_table
    from anyray.config.cohort import Cohort
    from anyray.ops.sources import local_copy

    with local_copy(labels) as table, in_full():
        check_table(table, Cohort(train_on=train_on, **labelling))
