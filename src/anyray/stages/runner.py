"""Running one stage from its command line, so that its outputs appear whole or not at all."""

import argparse
import importlib
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from types import ModuleType
from typing import Any

from anyray.catalogue import STAGES
from anyray.config import Params, load_params, parse_sections
from anyray.config.base import suggest
from anyray.errors import AnyrayError
from anyray.files import whole
from anyray.ops.kubeflow import executor


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser("anyray stage", description="What DVC and the containers call.")
    commands = top.add_subparsers(dest="stage", required=True, metavar="NAME")
    for name, stage in STAGES.items():
        command = commands.add_parser(name, help=stage.summary, description=stage.summary, allow_abbrev=False)
        command.add_argument("--params", type=Path, default=Path("params.yaml"), metavar="FILE")
        command.add_argument("--settings", metavar="JSON", help="the stage's sections, in place of --params")
        command.add_argument("--expect-code", metavar="DIGEST", help="fail unless identify would give this")
        command.add_argument("--executor-input", metavar="JSON", help="Kubeflow's description of the task")
        if stage.per_variant:
            command.add_argument("--variant", required=True, metavar="NAME")
        for flag in stage.inputs + stage.outputs:
            command.add_argument(f"--{flag}", type=Path, required=True, metavar="PATH")
        for flag in stage.gathers:
            command.add_argument(f"--{flag}", type=Path, required=True, action="append", metavar="PATH")
        for flag in stage.options:
            command.add_argument(f"--{flag}", metavar="TEXT")
    return top


def sections_for(name: str, params: Params, variant: str | None = None) -> dict[str, Any]:
    """A stage's slice of the config: all that it gets to see."""
    sections = {section: getattr(params, section) for section in STAGES[name].sections}
    if variant is not None:
        if variant not in params.variants:
            raise AnyrayError(f"params.yaml has no variant {variant!r}. {suggest(variant, params.variants)}")
        sections["variants"] = {variant: params.variants[variant]}
    return sections


def import_stage(name: str) -> ModuleType:
    return importlib.import_module(f"anyray.stages.{name.replace('-', '_')}")


def run_stage(arguments: Sequence[str]) -> None:
    given = vars(parser().parse_args(arguments))
    name = given.pop("stage")
    stage = STAGES[name]
    file, settings, task = given.pop("params"), given.pop("settings"), given.pop("executor_input")
    if code := given.pop("expect_code"):
        executor.require_code(code)
    params = load_params(file) if settings is None else parse_sections(settings, stage.sections)
    sections = sections_for(name, params, given.pop("variant", None))
    for path in [
        *(given[flag] for flag in stage.inputs),
        *(p for flag in stage.gathers for p in given[flag]),
    ]:
        if not path.exists():
            raise AnyrayError(
                f"The stage {name} needs {path}, which an earlier stage makes. Try `anyray run`."
            )
    module = import_stage(name)
    with ExitStack() as stack:
        outputs = {flag: stack.enter_context(whole(given[flag])) for flag in stage.outputs}
        if "snapshot" in given:
            given["snapshot"] = stack.enter_context(executor.with_names(given["snapshot"]))
        module.run(**sections, **given | outputs)
        if task and name == "snapshot":
            executor.hide_names(outputs["out"])
    if task:
        executor.write_receipt(task, {flag: given[flag] for flag in stage.outputs})
