"""One container component for each stage of the catalogue."""

import inspect
from collections.abc import Mapping
from typing import Any

from kfp import dsl

from anyray.catalogue import STAGES
from anyray.config.kubeflow import Kubeflow

NAMES = tuple(name for name in STAGES if name != "fingerprint")  # a cluster has `identify` in its place
ON_GPU = ("train", "train-dst", "sweep", "evaluate")

# The type of an input or output, by its flag, or for `out` by its stage. Any other is a plain Artifact.
_TYPES = {
    **dict.fromkeys(("snapshot", "phantoms", "development", "test", "frames", "crop", "crops"), dsl.Dataset),
    **dict.fromkeys(("preprocess", "normalised", "sweep", "sweeps", "scores"), dsl.Dataset),
    **dict.fromkeys(("train", "train-dst", "models"), dsl.Model),
    "results": dsl.Metrics,
    "report": dsl.HTML,
}
# These stages' outputs are parameters. The cache compares those by value, but artifacts by their id.
_GIVE_TEXT = ("resolve", "identify")
# The UI previews every artifact that is a file, so those with patients' data are put in a folder.
_PRIVATE = {"ledger": "ledger.csv", "gallery": "gallery.html"}


def slots(flag: str, count: int) -> list[str]:
    """The inputs behind a repeated flag. Each has a name, as the launcher passes on only a list's first."""
    return [flag] if count == 1 else [f"{flag}_{number}" for number in range(count)]


def component(name: str, widths: Mapping[str, int] | None = None) -> Any:
    """`widths` says how many inputs each repeated flag has. It is one by default."""
    stage = STAGES[name]
    inputs = {flag: flag for flag in stage.inputs}
    inputs |= {slot: flag for flag in stage.gathers for slot in slots(flag, (widths or {}).get(flag, 1))}
    kinds = {flag: name if flag == "out" else flag for flag in stage.outputs}
    required = ["settings", *(["variant"] if stage.per_variant else [])]
    optional = [*stage.options, "expect_code"]

    def container(*values: Any) -> dsl.ContainerSpec:
        given = dict(zip(types, values, strict=True))
        texts = {text: f"--{text.replace('_', '-')}={given[text]}" for text in (*required, *optional)}
        arguments: list[Any] = [texts[text] for text in required]
        # A cluster's driver fills in the arguments before any default applies, and fails on a missing one.
        arguments += [dsl.IfPresentPlaceholder(text, then=texts[text]) for text in optional]
        arguments += [f"--{flag}={given[slot].path}" for slot, flag in inputs.items()]
        for flag, kind in kinds.items():
            path = given[flag] if name in _GIVE_TEXT else given[flag].path
            arguments.append(f"--{flag}={path}" + (f"/{_PRIVATE[kind]}" if kind in _PRIVATE else ""))
        arguments.append(f"--executor-input={dsl.PIPELINE_TASK_EXECUTOR_INPUT_PLACEHOLDER}")
        image = Kubeflow().gpu.image if name in ON_GPU else Kubeflow().cpu.image
        return dsl.ContainerSpec(image, ["anyray", "stage", name], arguments)

    reads: Any = dsl.Input
    writes: Any = dsl.Output
    types: dict[str, Any] = dict.fromkeys(required, str)
    types |= {slot: reads[_TYPES.get(flag, dsl.Artifact)] for slot, flag in inputs.items()}
    for flag, kind in kinds.items():
        types[flag] = dsl.OutputPath(str) if name in _GIVE_TEXT else writes[_TYPES.get(kind, dsl.Artifact)]
    defaults = dict.fromkeys([*optional, "salt"], "")
    types |= dict.fromkeys(defaults, str)

    container.__name__ = name.replace("-", "_")
    container.__doc__ = _description(name)
    container.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
        [
            inspect.Parameter(
                key,
                inspect.Parameter.POSITIONAL_OR_KEYWORD,
                annotation=kind,
                default=defaults.get(key, inspect.Parameter.empty),
            )
            for key, kind in types.items()
        ]
    )
    return dsl.container_component(container)


def _description(name: str) -> str:
    stage = STAGES[name]
    return f"""{stage.summary}

    Args:
        settings: A JSON object with these sections of params.yaml: {", ".join(stage.sections) or "none"}.
        expect_code: The `code` that identify gave in this image. With other code, the task fails.
        salt: Any text. It only enters the cache's key.
    """
