"""params.yaml: the whole of a study's settings."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, ValidationError, create_model, field_validator, model_validator
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.reader import ReaderError

from anyray.config.base import Settings, explain, suggest
from anyray.config.cohort import Checks, Cohort, Repeats, Source
from anyray.config.crop import Crop
from anyray.config.evaluation import Evaluate
from anyray.config.kubeflow import Kubeflow
from anyray.config.learning import Sweep, Train, Variant
from anyray.config.promotion import Promote
from anyray.errors import AnyrayError


def _plain_name(name: str) -> str:
    """Names become folders, DVC stages and registry entries, so they stay plain."""
    if not (name.isascii() and name.replace("-", "").replace("_", "").isalnum() and name[0].isalnum()):
        raise ValueError(f"{name!r} may hold only A-Z, a-z, digits, - and _, and must not start with - or _.")
    return name


Name = Annotated[str, Field(min_length=1, max_length=60), AfterValidator(_plain_name)]


class Params(Settings):
    """Sections are required, because DVC tracks each by name. Most keys inside them have defaults."""

    format: Literal[1] = 1
    name: Name
    source: Source
    cohort: Cohort
    checks: Checks
    crop: Crop
    repeats: Repeats
    variants: Annotated[dict[Name, Variant], Field(min_length=1)]
    train: Train
    sweep: Sweep
    evaluate: Evaluate
    promote: Promote
    kubeflow: Kubeflow = Kubeflow()

    @field_validator("variants", mode="before")
    @classmethod
    def _names_are_text(cls, given: Any) -> Any:
        """DVC makes no stages for a variant whose name YAML reads as a number."""
        for name in given if isinstance(given, dict) else ():
            if not isinstance(name, str):
                raise ValueError(f"the name {name} is not text. Start it with a letter.")
        return given

    @model_validator(mode="after")
    def _reference_is_a_variant(self) -> Self:
        if (name := self.evaluate.reference) not in self.variants:
            raise ValueError(
                f"evaluate.reference: no variant is called {name!r}. {suggest(name, self.variants)}"
            )
        return self


def read_yaml(path: Path) -> Any:
    """Parse as DVC does: YAML 1.2, and no key twice."""
    try:
        return YAML(typ="safe", pure=True).load(path.read_bytes())
    except FileNotFoundError:
        raise AnyrayError(f"There is no {path}. `anyray init` makes a study.") from None
    except ReaderError:
        raise AnyrayError(f"{path.name} is not UTF-8 text. Save it as that.") from None
    except (YAMLError, ValueError) as error:  # the second for an impossible date
        pasted = "\nIt holds a no-break space, as pasted text does. Type a plain one in its place."
        hint = pasted if "\xa0".encode() in path.read_bytes() else ""
        raise AnyrayError(f"{path.name} is not valid YAML: {error}{hint}") from None


def parse_params(given: Any) -> Params:
    try:
        return Params.model_validate(given)
    except ValidationError as error:
        raise explain(error) from None


def parse_sections(text: str, sections: Iterable[str]) -> Params:
    """Only these sections, from JSON. The others are absent from the result."""
    fields: dict[str, Any] = {key: Params.model_fields[key].rebuild_annotation() for key in sections}
    model = create_model("Sections", __base__=Settings, **fields)
    try:
        return Params.model_construct(**dict(model.model_validate_json(text)))
    except ValidationError as error:
        raise explain(error) from None


def load_params(path: Path) -> Params:
    return parse_params(read_yaml(path))
