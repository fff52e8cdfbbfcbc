from dataclasses import replace

import numpy as np
import pytest
import torch
from scipy.special import expit

from ml.segmentation.optimizing import rate_factor
from ml.segmentation.peephole import PaperNetwork, PeepholeLSTM
from ml.segmentation.recipes import PAPER


def test_the_cell_follows_equations_4_to_9():
    torch.manual_seed(0)
    layer = PeepholeLSTM(channels=3, units=4).double().requires_grad_(False)
    for parameter in layer.parameters():
        parameter.normal_()
    inputs = torch.randn(1, 12, 3, dtype=torch.float64)

    w_xx, w_ix, w_fx, w_ox = np.split(layer.from_input.weight.numpy(), 4)
    w_xm, w_im, w_fm, w_om = np.split(layer.from_output.weight.numpy(), 4)
    b_x, b_i, b_f, b_o = np.split(layer.from_input.bias.numpy(), 4)
    w_ic, w_fc, w_oc = map(np.diag, layer.peepholes.numpy())
    m = c = np.zeros(4)
    for x, computed in zip(inputs[0].numpy(), layer(inputs)[0].numpy(), strict=True):
        candidate = np.tanh(w_xx @ x + w_xm @ m + b_x)
        i = expit(w_ix @ x + w_im @ m + w_ic @ c + b_i)
        f = expit(w_fx @ x + w_fm @ m + w_fc @ c + b_f)
        c = i * candidate + f * c
        o = expit(w_ox @ x + w_om @ m + w_oc @ c + b_o)
        m = o * np.tanh(c)
        assert computed == pytest.approx(m, abs=1e-12)


def test_padding_does_not_reach_the_backward_direction():
    torch.manual_seed(0)
    network = PaperNetwork(replace(PAPER, units=8), channels=3, classes=2, online=False)
    values = torch.randn(2, 10, 3)
    padded = network(values, torch.tensor([6, 10]))
    torch.testing.assert_close(padded[0, :6], network(values[:1, :6])[0])
    torch.testing.assert_close(padded[1], network(values[1:])[0])


@pytest.mark.parametrize(
    ("update", "rate"), [(0, 1), (299, 1), (300, 1 / 2), (349, 1 / 2), (350, 1 / 4), (550, 1 / 64), (599, 1 / 64)]
)
def test_the_rate_halves_at_update_300_and_every_50_after(update, rate):
    assert PAPER.learning_rate * rate_factor(PAPER, update / PAPER.updates) == rate
