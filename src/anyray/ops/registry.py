"""One registered model: its versions, their tags, and the two aliases.

MLflow has no transactions. So each change writes first what is harmless alone, and moves `champion` in one
call: a crash at any point leaves the alias on the old champion or on the new one, and a rerun does the rest.
"""

import json
import re
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from anyray.errors import AnyrayError
from anyray.learning.card import Card
from anyray.ops.connection import safe_key, tolerating
from anyray.ops.turns import turn
from anyray.ops.versions import DIGEST, check_files, model_folder, upload
from anyray.promotion.exposure import Exposure
from anyray.promotion.identity import WEIGHTS_FORMAT, first_weights_digest, model_digest, weights_digest
from anyray.promotion.outcome import Gate

if TYPE_CHECKING:
    from mlflow import MlflowClient
    from mlflow.entities import Run
    from mlflow.entities.model_registry import ModelVersion

WEIGHTS_DIGEST = "weights_digest"
PREDECESSORS = "predecessors"  # the champions before this version, latest first
ROLLED_BACK = "rolled_back"  # "started" until the alias has moved, then "true"
FAILED = "failed/"


@dataclass(frozen=True)
class Standing:
    """All that a judgement takes from the registry. If it changes meanwhile, the judgement is void."""

    champion: str | None
    rival: str | None  # the champion or, for the champion itself, the version that it replaced
    rolled_back_as: str | None  # a version with the same weights that was rolled back


@dataclass(frozen=True)
class Registry:
    client: MlflowClient
    name: str

    def exists(self) -> bool:
        """By a search, since a server that hides others' models answers a fetch of a new name with 403."""
        if not re.fullmatch(r"[\w.-]+", self.name):  # no study's name, and not safe inside a filter
            return False
        found = self.client.search_registered_models(f"name = '{self.name}'")
        return any(each.name == self.name for each in found)

    def versions(self) -> dict[str, ModelVersion]:
        """By number, oldest first."""
        found = self.client.search_model_versions(f"name = '{self.name}'")
        return {str(each.version): each for each in sorted(found, key=lambda each: int(each.version))}

    def holder(self, alias: str) -> str | None:
        number = self.client.get_registered_model(self.name).aliases.get(alias)
        return None if number is None else str(number)

    def register(self, folder: Path, exposure: Exposure, run: Run) -> str:
        """The number of the version with this content. Its files are in place before the version exists."""
        if not self.exists():
            with tolerating("RESOURCE_ALREADY_EXISTS"):
                self.client.create_registered_model(self.name)
        digest, card = model_digest(folder), Card.read(folder)

        def same() -> list[str]:
            return [number for number, each in self.versions().items() if each.tags.get(DIGEST) == digest]

        self._migrate(folder)
        source = None if same() else upload(self.client, run, folder, exposure)
        with self._turn():
            if source and not same():
                facts = card.model_dump(include={"variant", "seed", "train_on", "data_hash", "code_version"})
                facts |= {DIGEST: digest, WEIGHTS_DIGEST: weights_digest(folder)}
                tags = {"synthetic": json.dumps(card.synthetic), **facts}
                self.client.create_model_version(self.name, source, run.info.run_id, tags)
            first, *doubles = same()  # a retry after a lost reply makes two
            for double in set(doubles) - {self.holder("champion")}:
                self.client.delete_model_version(self.name, double)
            self._finish_rollback()
        check_files(self.client, self.versions()[first])
        return first

    def _migrate(self, candidate: Path) -> None:
        """Bring weights digests to today's format. Where the files are gone, only a twin can tell it."""
        for number, version in self.versions().items():
            if (old := version.tags.get(WEIGHTS_DIGEST, WEIGHTS_FORMAT)).startswith(WEIGHTS_FORMAT):
                continue
            try:
                with model_folder(self.client, version) as folder:
                    self._tag(number, WEIGHTS_DIGEST, weights_digest(folder))
            except AnyrayError:
                if old == first_weights_digest(candidate):
                    self._tag(number, WEIGHTS_DIGEST, weights_digest(candidate))

    def failures(self, number: str) -> list[str]:
        """The gates that a version failed when it was last judged, each with its numbers."""
        return [text for key, text in sorted(self.versions()[number].tags.items()) if key.startswith(FAILED)]

    def standing(self, number: str) -> Standing:
        champion, versions = self.holder("champion"), self.versions()
        if champion == number:
            return Standing(champion, self._predecessor(number), None)
        weights = versions[number].tags[WEIGHTS_DIGEST]
        twins = (key for key, each in versions.items() if each.tags.get(WEIGHTS_DIGEST) == weights)
        return Standing(
            champion, champion, next((key for key in twins if ROLLED_BACK in versions[key].tags), None)
        )

    def settle(self, number: str, standing: Standing, gates: list[Gate], facts: dict[str, str]) -> bool:
        """Record a judgement, and move the aliases. False, with nothing done, if the standing has changed."""
        with self._turn():
            self._finish_rollback()
            if self.standing(number) != standing:
                return False
            failed = {_key(gate): f"{gate.title}: {gate.detail}" for gate in gates if not gate.passed}
            versions = self.versions()
            tags = versions[number].tags
            for key, value in {"gates": "failed" if failed else "passed", **failed, **facts}.items():
                if tags.get(key) != value:
                    self._tag(number, key, value)
            for key in tags:
                if key.startswith(FAILED) and key not in failed:
                    self.client.delete_model_version_tag(self.name, number, key)

            self.client.set_registered_model_alias(self.name, "challenger", number)
            if not failed and standing.champion != number:
                line = [standing.champion, *_line(versions[standing.champion])] if standing.champion else []
                self._tag(number, PREDECESSORS, json.dumps([each for each in line if each != number]))
                self.client.set_registered_model_alias(self.name, "champion", number)
            return True

    def rollback(self) -> tuple[str, str | None]:
        """Restore the last champion. Returns the version that was withdrawn and the one that stands."""
        with self._turn():
            if (withdrawn := self._finish_rollback()) is None:
                if (withdrawn := self.holder("champion")) is None:
                    raise AnyrayError(f"{self.name} has no champion to roll back.")
                if (earlier := self._predecessor(withdrawn)) is None:
                    raise AnyrayError(
                        f"{self.name} has no earlier champion to go back to, so version {withdrawn} stays."
                    )
                check_files(self.client, self.versions()[earlier])
                self._tag(withdrawn, ROLLED_BACK, "started")
                self._finish_rollback()
            return withdrawn, self.holder("champion")

    def _finish_rollback(self) -> str | None:
        """Complete a rollback that was started, so that a retry after a crash doesn't go back twice."""
        for number, version in self.versions().items():
            if version.tags.get(ROLLED_BACK) == "started":
                if self.holder("champion") == number and (earlier := self._predecessor(number)):
                    self.client.set_registered_model_alias(self.name, "champion", earlier)
                self._tag(number, ROLLED_BACK, "true")
                return number
        return None

    def _predecessor(self, number: str) -> str | None:
        """The latest earlier champion that is still there, and is neither this model nor a withdrawn one.

        A new release of anyray can train the same weights again, and they then have two versions.
        """
        versions = self.versions()
        weights = {key: each.tags.get(WEIGHTS_DIGEST, key) for key, each in versions.items()}
        unwanted = {
            weights[key] for key, each in versions.items() if key == number or ROLLED_BACK in each.tags
        }
        return next(
            (key for key in _line(versions[number]) if key in weights and weights[key] not in unwanted), None
        )

    def _tag(self, number: str, key: str, value: str) -> None:
        self.client.set_model_version_tag(self.name, number, key, value)

    def _turn(self) -> AbstractContextManager[None]:
        return turn(self.client, self.name)


def _line(version: ModelVersion) -> list[str]:
    return json.loads(version.tags.get(PREDECESSORS, "[]"))


def _key(gate: Gate) -> str:
    key = FAILED + gate.name.lower().replace(" ", "-")
    return key if gate.machine is None else f"{key}/{safe_key(gate.machine)}"
