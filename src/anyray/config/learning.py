"""Settings of the variants, their training and the sweep."""

from typing import Annotated, Any, Literal

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt, field_serializer

from anyray.config.base import Choice, OpenShare, Settings

DEVICES = r"^(auto|cpu|cuda(:\d+)?)$"
Device = Annotated[str, Field(pattern=DEVICES)]


class Optimisation(Settings):
    """How a network is trained: the keys of `train` that a variant may set for itself."""

    primed: bool = False  # start from the shipped weights that have learnt from phantoms, where they fit
    antialiased: bool = False  # blur each feature map before it is halved
    adversary: float = Field(0, ge=0, le=0.25)  # each batch is learnt again, changed this much for the worse
    steps: PositiveInt = 300
    batch: int = Field(16, ge=2)
    balance: Literal["overall", "by-view"] = "overall"  # where normal and abnormal are met equally often
    optimiser: Literal["adam", "adamw", "sgd"] = "adamw"
    learning_rate: PositiveFloat = 0.001
    weight_decay: NonNegativeFloat = 0.01
    schedule: Literal["constant", "cosine", "one-cycle"] = "one-cycle"
    validations: PositiveInt = 6
    averaging: float = Field(0, ge=0, le=1)  # the last share of the steps, whose weights are averaged
    precision: Literal["auto", "float32", "bfloat16", "float16"] = "auto"


class Variant(Settings):
    normalisation: Choice
    augmentation: Choice = Choice(name="none")
    objective: Choice = Choice(name="plain")
    train: Optimisation = Optimisation()  # only the keys that are given count; they override `train`

    @field_serializer("train")
    def _given_keys(self, train: Optimisation) -> dict[str, Any]:
        return train.model_dump(exclude_unset=True)


class Train(Optimisation):
    backbone: str = "mobilenetv3_small_100.lamb_in1k"
    weights: str = "imagenet"  # or `random`, or the path of a safetensors file
    sensitivity: OpenShare = 0.9
    device: Device = "auto"


class Sweep(Settings):
    gamma: tuple[PositiveFloat, ...] = (0.2, 0.33, 0.5, 0.7, 1.4, 2, 3, 5)
    sharpness: tuple[Annotated[float, Field(ge=-50, le=50)], ...] = (-12, -8, -4, 4, 8, 12)
    noise: tuple[NonNegativeFloat, ...] = (0.02, 0.04, 0.07, 0.1)
    machines: tuple[str, ...] | None = None  # named profiles; all of them by default
    device: Device = "auto"
