"""The base of all settings: frozen, strict about keys, and plain about mistakes."""

import difflib
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from anyray.errors import AnyrayError

Share = Annotated[float, Field(ge=0, le=1)]
OpenShare = Annotated[float, Field(gt=0, lt=1)]

# Where pydantic would speak of Python's types.
_WANTED = {
    "tuple_type": "Write a list, such as [a, b]",
    **dict.fromkeys(("dict_type", "model_type"), "Write `key: value` lines below it, or {} for the defaults"),
}


def suggest(word: str, valid: Iterable[str], cutoff: float = 0.5) -> str:
    """A sentence that names the valid word nearest to a wrong one, or all of them if none is near."""
    names = list(valid)
    if near := difflib.get_close_matches(word.lower(), names, n=1, cutoff=cutoff):
        return f"Did you mean {near[0]!r}?"
    return f"Choose from: {', '.join(names)}." if names else "Remove it."


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _name_unknown_keys(cls, given: Any) -> Any:
        if isinstance(given, Mapping) and cls.model_config["extra"] == "forbid":
            for key in given:
                if key not in cls.model_fields:
                    raise ValueError(f"unknown key {key!r}. {suggest(str(key), cls.model_fields)}")
        return given


def explain(error: ValidationError, *where: str) -> AnyrayError:
    """One line for each mistake, led by its dotted key."""
    lines = []
    for fault in error.errors():
        key = ".".join([*where, *(str(part) for part in fault["loc"] if part != "[key]")])
        if fault["type"] == "value_error":
            message = fault["msg"].removeprefix("Value error, ")
        elif fault["type"] == "missing":
            message = "this key is missing."
        else:
            given = "empty" if fault["input"] is None else repr(fault["input"])
            wanted = _WANTED.get(fault["type"])
            message = f"it is {given}. {wanted}." if wanted else f"{fault['msg']}, but it is {given}."
        lines.append(f"params.yaml: {key}: {message}" if key else f"params.yaml: {message}")
    return AnyrayError("\n".join(lines))


class Choice(Settings):
    """One of several named alternatives: `clahe`, or with settings, `{name: clahe, tiles: 4}`."""

    model_config = ConfigDict(extra="allow")
    name: str

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, given: Any) -> Any:
        return {"name": given} if isinstance(given, str) else given

    def build[T](self, kinds: Mapping[str, type[T]], where: str) -> T:
        """The alternative itself. `where` is its key in params.yaml, for error messages."""
        if self.name not in kinds:
            raise AnyrayError(f"params.yaml: {where}: there is no {self.name!r}. {suggest(self.name, kinds)}")
        try:
            return kinds[self.name](**(self.model_extra or {}))
        except ValidationError as error:
            raise explain(error, where) from None

    def spelled_out(self, built: Settings) -> Self:
        """This choice with every default written down, so that a later release can't change it."""
        return self.model_validate({"name": self.name, **built.model_dump(mode="json")})
