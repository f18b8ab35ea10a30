"""From a study's params.yaml to the settings of one run: its data, its devices and each task's slice."""

import re
from pathlib import PurePosixPath
from typing import Any

from anyray.catalogue import STAGES
from anyray.config import Params
from anyray.config.cohort import Source
from anyray.config.kubeflow import Data, GpuPool
from anyray.errors import AnyrayError
from anyray.learning.recipes import Recipe
from anyray.learning.sweep import conditions
from anyray.ops.kubeflow.executor import inert_json
from anyray.studies import is_demo

VOLUME = "/anyray"  # where tasks find the study's volume
_MAX_PARAMETER = 10_000  # characters; KFP's limit


def changed(params: Params, **sections: dict[str, Any]) -> Params:
    return params.model_copy(
        update={name: getattr(params, name).model_copy(update=keys) for name, keys in sections.items()}
    )


def without_gpu(params: Params) -> Params:
    """All tasks in the CPU image, on the CPU nodes."""
    return changed(params, kubeflow={"gpu": GpuPool(**dict(params.kubeflow.cpu), count=0)})


def is_generated(params: Params) -> bool:
    """Whether the run makes its own phantoms, and so reads nothing."""
    return is_demo(params) and params.kubeflow.data == Data()


def own_weights(params: Params) -> list[str]:
    names = (params.crop.segmenter, params.train.weights)
    return [name for name in names if name and name not in ("imagenet", "random")]


def plan(params: Params, overrides: Data | None = None, *, local: bool = False) -> Params:
    """The study as a run sees it, checked for all that would otherwise fail in a pod."""
    for name, variant in params.variants.items():
        Recipe.resolve(name, variant, params.train)
    conditions(params.sweep)
    given = params.kubeflow.data.model_copy(update=(overrides or Data()).model_dump(exclude_defaults=True))
    params = changed(params, kubeflow={"data": given})
    if not is_generated(params):
        data = _with_defaults(given, params.source)
        _check_data(data, local)
        params = changed(
            params, kubeflow={"data": data}, source=data.model_dump(include={"images", "labels"})
        )
    for name in own_weights(params):
        if not (local or name.startswith("/")):
            raise AnyrayError(
                f"A pod can't read {name}. Put it on the study's volume, and name it as {VOLUME}/FILE."
            )
    device = {"device": "cuda" if params.kubeflow.gpu.count else "cpu"}
    return changed(params, train=device, sweep=device, evaluate=device)


def slice_text(name: str, params: Params, variant: str | None = None) -> str:
    """What `--settings` gets. It enters the task's cache key, so it holds no more than the stage reads."""
    given = params.model_dump(mode="json", include=set(STAGES[name].sections))
    if variant is not None:
        recipe = given["variants"][variant]
        given["variants"] = {
            variant: {"normalisation": recipe["normalisation"]} if name == "preprocess" else recipe
        }
    if len(text := inert_json(given)) > _MAX_PARAMETER:
        raise AnyrayError(
            f"The settings of {name} take {len(text):,} characters, and Kubeflow allows {_MAX_PARAMETER:,}."
        )
    return text


def _with_defaults(data: Data, source: Source) -> Data:
    if data.repo:
        table = f"work/snapshot/labels{PurePosixPath(source.labels).suffix.lower()}"
        source = Source(images="work/snapshot/images", labels=table)
    return Data(**source.model_dump() | data.model_dump(exclude_defaults=True))


def _check_data(data: Data, local: bool) -> None:
    if any(re.search(r"://[^/]*@", text) for _, text in data):
        raise AnyrayError(
            "An address holds a user or a password, which all would see. Put those in a Secret."
        )
    for key, text in data:
        if re.search(r"\$[($]|\{\{|[\x00-\x1f]", text):
            raise AnyrayError(f"The {key} {text!r} can't be passed to a pod: Kubeflow would rewrite it.")
    if data.repo and not re.match(r"https?://[^/]", data.repo):
        raise AnyrayError(f"The repo must be an https:// address, but it is {data.repo}.")
    if data.revision and not data.repo:
        raise AnyrayError("A revision needs a repo. Give --repo too.")
    for address in (data.images, data.labels):
        if data.repo and "://" in address:
            raise AnyrayError(f"With a repo, images and labels are paths inside it, unlike {address}.")
        if not (data.repo or re.match(r"s3://[^/]", address) or (local and "://" not in address)):
            raise AnyrayError(
                f"A pod can't read {address}. Give --images and --labels as s3:// addresses, "
                "or run `dvc push` and give the study's git address as --repo."
            )
