"""The loop that trains both networks."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, Self

import torch
from torch import Tensor

from anyray.cores import core_count
from anyray.errors import AnyrayError
from anyray.imaging.small_nets import SmallNet
from anyray.terminal import progress

SIDE = 128  # of the images that are kept in memory


class Chests(NamedTuple):
    images: Tensor  # (N, 1, SIDE, SIDE) in [0, 1]
    masks: Tensor  # the same, 1 in the lungs

    def pick(self, count: int) -> Self:
        rows = torch.randint(len(self.images), (count,))
        return type(self)(self.images[rows], self.masks[rows])


def mixture(*sources: tuple[Chests, int]) -> Chests:
    """A batch with so many from each source."""
    images, masks = zip(*(source.pick(count) for source, count in sources), strict=True)
    return Chests(torch.cat(images), torch.cat(masks))


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(seed)
        yield


def predict(net: SmallNet, inputs: Tensor) -> Tensor:
    """A training pass, in bfloat16 where the processor makes that faster."""
    with torch.autocast("cpu", enabled=bool(torch.cpu._is_avx512_bf16_supported())):
        return net(inputs).float()


def fit[Net: SmallNet](kind: type[Net], loss_at: Callable[[Net, int], Tensor], steps: int, what: str) -> Net:
    """AdamW with a short warm-up and a linear decay. `loss_at` takes the network and the step."""
    torch.set_num_threads(min(torch.get_num_threads(), core_count()))
    net = kind(trainable=True).to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(net.parameters(), 5e-3, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (0.03 * steps + 1), 1 - step / steps)
    )
    with progress(what, steps) as advance:
        for step in range(steps):
            loss = loss_at(net.train(), step)
            if not loss.isfinite():
                raise AnyrayError(f"{what}: the loss is no longer a number. Try another seed.")
            optimiser.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(net.parameters(), 1.0)
            optimiser.step()
            schedule.step()
            advance(1)
    return net.folded()
