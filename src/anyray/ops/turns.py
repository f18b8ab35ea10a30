"""Taking turns at a registered model, across machines. MLflow has no lock and no compare-and-set."""

import random
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from anyray.terminal import console

if TYPE_CHECKING:
    from mlflow import MlflowClient

CLAIM = "anyray.claim."
LEASE = 60.0  # seconds. A turn is a few small calls, so a claim that outlasts this is a dead process's.


@contextmanager
def turn(client: MlflowClient, name: str) -> Iterator[None]:
    """Tag the model with a claim, and go ahead only if no other is there.

    Each side writes before it reads, so of two at once, at least one sees the other and steps back.
    A claim's age is timed here, which needs no agreement between clocks.
    """
    from mlflow import MlflowException

    def claims() -> set[str]:
        return {key for key in client.get_registered_model(name).tags if key.startswith(CLAIM)}

    while True:
        mine = CLAIM + uuid.uuid4().hex
        client.set_registered_model_tag(name, mine, "A promotion or a rollback is under way.")
        if not (others := claims() - {mine}):
            break
        client.delete_registered_model_tag(name, mine)
        console.print(f"Waiting up to {LEASE:.0f} s for another promotion or rollback of {name}.")
        deadline = time.monotonic() + LEASE
        while others and time.monotonic() < deadline:
            time.sleep(random.uniform(0.05, 0.5))
            others &= claims()
        for dead in others:
            client.delete_registered_model_tag(name, dead)
    try:
        yield
    finally:
        with suppress(MlflowException):  # a claim left behind only costs the next caller a wait
            client.delete_registered_model_tag(name, mine)
