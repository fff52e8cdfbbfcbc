"""X3D's depthwise convolutions as 2D ones, for training on a CPU.

PyTorch has no fast CPU kernel for the gradient of a depthwise 3D convolution, and spends most of an update there.
The same sums over frames laid side by side make an update several times quicker.
"""

from typing import Any

import torch
from torch import Tensor, nn


class DepthwiseConv3d(nn.Conv3d):
    def forward(self, input: Tensor) -> Tensor:  # noqa: A002 (the name in nn.Conv3d)
        if not self.training or input.is_cuda:
            return super().forward(input)
        weight = self.weight.to(input.dtype)
        if self.kernel_size[1:] == (1, 1):
            along_time = nn.functional.conv2d(
                input.flatten(3), weight[..., 0], padding=(self.kernel_size[0] // 2, 0), groups=self.groups
            )
            return torch.unflatten(along_time, 3, input.shape[3:])
        frames = input.permute(0, 2, 3, 4, 1).contiguous()
        summed: Tensor = _ThreeFrames.apply(frames, weight, self.stride[1])
        return summed.permute(0, 4, 1, 2, 3)


def speed_up(network: nn.Module) -> None:
    for module in network.modules():
        if isinstance(module, nn.Conv3d) and module.groups > 1:
            module.__class__ = DepthwiseConv3d


class _ThreeFrames(torch.autograd.Function):
    """A 3 x 3 x 3 kernel over (clips, frames, height, width, channels): one 2D convolution for each of its slices."""

    @staticmethod
    def forward(context: Any, frames: Tensor, weight: Tensor, stride: int) -> Tensor:
        context.save_for_backward(frames, weight)
        context.stride = stride
        pictures = _as_pictures(frames)
        with torch.autocast("cpu", enabled=False):
            earlier, same, later = (
                _as_clips(nn.functional.conv2d(pictures, kernel, None, stride, 1, 1, len(weight)), len(frames))
                for kernel in weight.unbind(2)
            )
        same[:, 1:] += earlier[:, :-1]
        same[:, :-1] += later[:, 1:]
        return same

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, Tensor, None]:
        frames, weight = context.saved_tensors
        clips, length, *picture = frames.shape
        # A strided gradient is slow in bfloat16, so spread it over the input's grid. An empty frame at each end of
        # each clip lets the slices shift in time without mixing clips.
        spread = frames.new_zeros(clips * (length + 2) + 2, *picture)
        spread[1:-1].unflatten(0, (clips, -1))[:, 1:-1, :: context.stride, :: context.stride] = gradient
        pictures = _as_pictures(nn.functional.pad(frames, (0, 0, 0, 0, 0, 0, 1, 1)))
        ones, zeros, wanted = [1, 1], [0, 0], [True, True, False]
        slices = [
            torch.ops.aten.convolution_backward(
                _as_pictures(spread[None, 2 - index :][:, : len(pictures)]),
                *(pictures, kernel, None, ones, ones, ones, False, zeros, len(weight), wanted),
            )
            for index, kernel in enumerate(weight.unbind(2))
        ]
        of_pictures, of_kernels, _ = zip(*slices, strict=True)
        summed = of_pictures[0].add_(of_pictures[1]).add_(of_pictures[2])
        return _as_clips(summed, clips)[:, 1:-1], torch.stack(of_kernels, dim=2), None


def _as_pictures(frames: Tensor) -> Tensor:
    return frames.flatten(0, 1).permute(0, 3, 1, 2)


def _as_clips(pictures: Tensor, clips: int) -> Tensor:
    return torch.unflatten(pictures.permute(0, 2, 3, 1), 0, (clips, -1))
