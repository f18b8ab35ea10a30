"""The files of a new study."""

import io
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from anyray.config import Params, parse_params, read_yaml
from anyray.errors import AnyrayError

TEMPLATES = Path(__file__).parent / "templates"
_IGNORED = ("/.anyray/", "/dvc_plots/", "/models/", "/private/", "/results/", "/work/")
_PHANTOM_STAGE = """stages:
  phantoms:
    cmd: anyray stage phantoms --out phantoms
    deps: [work/code/core]
    outs: [phantoms]

"""


def _merge(target: dict[str, Any], changes: Mapping[str, Any]) -> None:
    for key, value in changes.items():
        if isinstance(value, Mapping) and isinstance(target.get(key), dict):
            _merge(target[key], value)
        else:
            target[key] = value


def study_files(preset: str, changes: Mapping[str, Any]) -> dict[str, str]:
    """The text of params.yaml and dvc.yaml. A preset is a set of changes to the commented template."""
    yaml, text = YAML(), io.StringIO()
    yaml.width = 1000
    params = yaml.load(TEMPLATES / "params.yaml")
    _merge(params, read_yaml(TEMPLATES / "presets.yaml")[preset])
    _merge(params, changes)
    parse_params(params)
    yaml.dump(params, text)
    return {"params.yaml": text.getvalue(), "dvc.yaml": stages_text(demo=preset == "demo")}


def preset_params(preset: str, changes: Mapping[str, Any] | None = None) -> Params:
    return parse_params(YAML(typ="safe").load(study_files(preset, changes or {})["params.yaml"]))


def stages_text(*, demo: bool) -> str:
    stages = (TEMPLATES / "dvc.yaml").read_text("utf-8")
    if demo:
        stages = stages.replace("stages:\n", _PHANTOM_STAGE, 1)
        stages = stages.replace("deps: [work/preflight.json]", "deps: [work/preflight.json, phantoms]")
    return stages


def write_study(folder: Path, preset: str, changes: Mapping[str, Any]) -> None:
    """Write a new study's files. Source data that lies inside the folder is kept out of git."""
    files = study_files(preset, changes)
    for name in (*files, *(entry.strip("/") for entry in _IGNORED)):
        if (folder / name).exists():
            raise AnyrayError(
                f"{folder / name} exists already, and a study would overwrite it. Choose another folder."
            )
    sources = parse_params(YAML().load(files["params.yaml"])).source.model_dump().values()
    inside = [address for address in sources if "://" not in address and not Path(address).is_absolute()]
    escaped = ["/" + re.sub(r"([\\*?\[ ])", r"\\\1", address) for address in inside]
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / ".gitignore").open("a", encoding="utf-8") as file:
        file.write(
            "\n".join(["", "# Patient data and the pseudonym key stay out of git.", *_IGNORED, *escaped, ""])
        )
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")


def is_demo(params: Params) -> bool:
    return params.source.model_dump() == read_yaml(TEMPLATES / "presets.yaml")["demo"]["source"]


def study_name(folder: Path) -> str:
    """The folder's name, made fit for a registry."""
    return re.sub(r"[^A-Za-z0-9_]+", "-", folder.resolve().name).strip("-_")[:50] or "study"


def address_from(study: Path, address: str) -> str:
    """How params.yaml spells an address that was typed somewhere else: relative only inside the study."""
    if "://" in address:
        return address
    path, home = Path(address).expanduser().resolve(), study.resolve()
    if not path.exists():
        raise AnyrayError(f"There is nothing at {address}.")
    if home.is_relative_to(path):
        raise AnyrayError(f"The study can't be inside {address}, which it reads. Choose a folder beside it.")
    return (path.relative_to(home) if path.is_relative_to(home) else path).as_posix()
