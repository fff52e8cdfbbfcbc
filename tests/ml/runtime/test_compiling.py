from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
from torch import nn

from ml.runtime.compiling import compile_network
from ml.runtime.threads import torch_threads


@pytest.fixture
def module():
    torch.manual_seed(0)
    layers = nn.Sequential(nn.Conv3d(3, 16, 3), nn.BatchNorm3d(16), nn.SiLU(), nn.Dropout(), nn.Conv3d(16, 4, 1))
    layers(torch.randn(4, 3, 5, 8, 8))  # so that the batch statistics are not the neutral ones
    return layers


@pytest.mark.parametrize(("exact", "tolerance"), [(True, 1e-4), (False, 0.03)])
def test_it_agrees_with_pytorch_for_any_shape_and_thread(module, exact, tolerance):
    inputs = [torch.randn(1 + index % 2, 3, 5, 8, 8) for index in range(40)]
    with torch_threads(2), ThreadPoolExecutor(3) as pool:
        outputs = list(pool.map(compile_network(module, inputs[0], exact=exact), inputs))
    assert module.training
    for values, output in zip(inputs, outputs, strict=True):
        torch.testing.assert_close(output, module.eval()(values), atol=tolerance, rtol=0)
