"""`anyray promote` and `anyray rollback`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from anyray.errors import AnyrayError

if TYPE_CHECKING:
    from mlflow import MlflowClient

Study = Annotated[Path, typer.Argument(metavar="[DIR]", help="The study's folder.")]
_OUTCOME = Path("results", "promotion.json")


def promote(study: Study = Path()) -> None:
    """Judge the study's candidate again, against today's gates and champion.

    Stages that are out of date run first, training too, as under `anyray run`.
    """
    from anyray.ops.dvc import repro
    from anyray.promotion.outcome import print_outcome

    repro(study, force="promote")
    print_outcome(study / _OUTCOME)


def rollback(
    study: Study = Path(),
    model: Annotated[str | None, typer.Option(help="The registered name, if not the study's own.")] = None,
) -> None:
    """Restore the last champion. The model that it replaces is never promoted again."""
    from anyray.ops.connection import connect
    from anyray.ops.registry import Registry

    with connect(study, create=False) as connection:
        registry = Registry(connection.client, model or _own_name(study, connection.client))
        if not registry.exists():
            raise AnyrayError(f"The registry has no model called {registry.name}.")
        withdrawn, champion = registry.rollback()
        failures = registry.failures(champion) if champion else []
    (study / _OUTCOME).unlink(missing_ok=True)  # no longer true; the next run writes it and the report again
    typer.echo(f"Version {withdrawn} of {registry.name} was rolled back. Version {champion} is the champion.")
    for failure in failures:
        typer.echo(f"WARNING: when it was last judged, it failed {failure}")


def _own_name(study: Path, client: MlflowClient) -> str:
    """A study that ran only on a cluster has no images here to say whether it is synthetic."""
    from anyray.config import load_params
    from anyray.ops.registry import Registry
    from anyray.promotion.identity import registry_name
    from anyray.store import ImageSet

    name = load_params(study / "params.yaml").name
    if (development := study / "work" / "frames" / "development").exists():
        return registry_name(name, ImageSet.open(development).facts.synthetic)
    names = [registry_name(name, synthetic) for synthetic in (False, True)]
    found = [each for each in names if Registry(client, each).exists()]
    if len(found) > 1:
        raise AnyrayError(f"Both {' and '.join(found)} are registered. Name one with --model.")
    return found[0] if found else name
