"""Train one variant's seeds with the DST/DCP objective."""

from typing import Any

from anyray.config.learning import Variant
from anyray.errors import AnyrayError
from anyray.learning.objectives.dst import Dst
from anyray.stages import train


def run(*, variants: dict[str, Variant], **rest: Any) -> None:
    ((name, variant),) = variants.items()
    if variant.objective.name != Dst.name:
        raise AnyrayError(f"train-dst needs `objective: dst`, but {name} has {variant.objective.name!r}.")
    train.run(variants=variants, **rest)
