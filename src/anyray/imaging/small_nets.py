"""The two small networks that look at every image: what they see, their layers and their files."""

from pathlib import Path
from typing import ClassVar, Self

import safetensors
import safetensors.torch
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from anyray.errors import AnyrayError

SHIPPED = Path(__file__).parent.parent / "weights"
_BINS = 4096
_CHUNK = 16  # images whose activations fit a core's cache


def shrink(frames: Tensor, side: int) -> Tensor:
    return F.interpolate(frames, (side, side), mode="bilinear", antialias=True)


def ranks(frames: Tensor) -> Tensor:
    """Each pixel's rank in its image, from -1 to 1, which no rising grey curve changes.

    A pixel is shared between the two nearest bins, so the rank is continuous in the image and rounding
    cannot tear a flat border apart. The bins are finest near black, where a steep gamma puts the lungs.
    """
    position = frames.flatten(1).clamp(0, 1).sqrt() * (_BINS - 1)
    low = position.long().clamp_(max=_BINS - 2)
    high, share = low + 1, position - low
    counts = (
        position.new_zeros(len(frames), _BINS).scatter_add_(1, low, 1 - share).scatter_add_(1, high, share)
    )
    middle = (2 * counts.cumsum(1) - counts) / position.shape[1] - 1
    return torch.lerp(middle.gather(1, low), middle.gather(1, high), share).view(frames.shape)


class SmallNet(nn.Module):
    """Takes ranks at `side` pixels. It has batch normalisation only while it is `trainable`."""

    file: ClassVar[str]
    side: ClassVar[int]

    def __init__(self, trainable: bool = False) -> None:
        super().__init__()
        self.trainable = trainable
        self._copies: dict[torch.device, Self] = {}

    def layer(self, inputs: int, outputs: int, kernel: int = 3, stride: int = 1) -> nn.Sequential:
        return nn.Sequential(
            nn.Conv2d(inputs, outputs, kernel, stride, padding=(kernel - stride + 1) // 2),
            nn.BatchNorm2d(outputs) if self.trainable else nn.Identity(),
            nn.ReLU(inplace=True),
        )

    def stage(self, inputs: int, outputs: int, depth: int = 1) -> nn.Sequential:
        """Halve the image, then apply `depth` more layers."""
        halve = self.layer(inputs, outputs, kernel=6 if inputs == 1 else 3, stride=2)
        return nn.Sequential(halve, *(self.layer(outputs, outputs) for _ in range(depth)))

    def look(self, frames: Tensor) -> Tensor:
        """The logits for frames of any size, on the frames' device."""
        device = frames.device
        if device.type == "cpu":
            net, parts = self, frames.split(_CHUNK)
        else:
            net, parts = self._on(device), (frames,)
        with torch.no_grad(), torch.autocast(device.type, enabled=False):
            return torch.cat([net(ranks(shrink(part.float(), self.side))) for part in parts])

    def _on(self, device: torch.device) -> Self:
        """A copy, so that another thread may go on using this one."""
        if device not in self._copies:
            self._copies[device] = self._holding({k: v.to(device) for k, v in self.state_dict().items()})
        return self._copies[device]

    def folded(self) -> Self:
        """A copy for use: batch normalisation folded into the convolutions, and rounded as `save` does."""
        weights = {}
        for name, module in self.eval().named_modules():
            if isinstance(module, nn.Conv2d):
                weights.update(module.state_dict(prefix=f"{name}."))
        for name, module in self.named_modules():
            if (
                isinstance(module, nn.Sequential)
                and len(module) > 1
                and isinstance(module[1], nn.BatchNorm2d)
            ):
                fused = nn.utils.fuse_conv_bn_eval(module[0], module[1])  # type: ignore[type-var]
                weights.update(fused.state_dict(prefix=f"{name}.0."))
        return self._holding({name: value.half() for name, value in weights.items()})

    @classmethod
    def _holding(cls, weights: dict[str, Tensor]) -> Self:
        with torch.device("meta"):  # draws no random numbers
            net = cls()
        net.load_state_dict({name: value.float() for name, value in weights.items()}, assign=True)
        return net.eval().requires_grad_(False).to(memory_format=torch.channels_last)

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            with safetensors.safe_open(path, "pt") as stored:
                if stored.metadata() == cls._format():
                    return cls._holding({name: stored.get_tensor(name) for name in stored.keys()})  # noqa: SIM118
        except FileNotFoundError:
            raise AnyrayError(f"There is no file {path}.") from None
        except OSError, RuntimeError, safetensors.SafetensorError:
            pass
        raise AnyrayError(f"{path} is damaged, or is not a {cls.file} that this version of anyray wrote.")

    def save(self, path: Path) -> None:
        weights = {name: value.half().contiguous() for name, value in self.state_dict().items()}
        path.write_bytes(safetensors.torch.save(weights, self._format()))

    @classmethod
    def _format(cls) -> dict[str, str]:
        return {"format": f"{cls.file} 1"}


class Segmenter(SmallNet):
    """A U-Net that gives each pixel the logit of being lung."""

    file = "lungs.safetensors"
    side = 96

    def __init__(self, trainable: bool = False) -> None:
        super().__init__(trainable)
        self.down = nn.ModuleList(
            [self.stage(1, 16, 0), self.stage(16, 32), self.stage(32, 48), self.stage(48, 64, 3)]
        )
        self.narrow = nn.ModuleList([nn.Conv2d(64, 48, 1), nn.Conv2d(48, 32, 1), nn.Conv2d(32, 16, 1)])
        self.up = nn.ModuleList([self.layer(48, 48), self.layer(32, 32), self.layer(16, 16)])
        self.head = nn.Conv2d(16, 4, 1)

    def forward(self, x: Tensor) -> Tensor:
        skips = []
        for down in self.down:
            x = down(x).contiguous(memory_format=torch.channels_last)
            skips.append(x)
        for narrow, up, skip in zip(self.narrow, self.up, skips[-2::-1], strict=True):
            x = up(F.interpolate(narrow(x), scale_factor=2) + skip)
        return F.pixel_shuffle(self.head(x), 2)


class Recogniser(SmallNet):
    """A classifier with a logit for each of `chest.PROBLEMS`."""

    file = "chest.safetensors"
    side = 64

    def __init__(self, trainable: bool = False) -> None:
        super().__init__(trainable)
        self.down = nn.Sequential(
            self.stage(1, 16, 0), self.stage(16, 32), self.stage(32, 64), self.stage(64, 96, 2)
        )
        self.head = nn.Conv2d(96, 5, 1)

    def forward(self, x: Tensor) -> Tensor:
        return self.head(self.down(x)).mean((2, 3))
