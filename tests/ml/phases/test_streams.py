import copy
from dataclasses import replace

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from torch import nn

from ml.errors import BadInputError
from ml.phases import features, recipes
from ml.phases.convolutions import speed_up
from ml.phases.recognition import untrained_model
from ml.phases.streams import Stream, create_x3d, read_kinetics
from ml.runtime.compiling import compile_network


@settings(max_examples=15)
@given(
    size=st.tuples(st.integers(1, 3), st.integers(1, 5), st.integers(1, 7), st.integers(1, 7)),
    form=st.sampled_from([((3, 3, 3), 1), ((3, 3, 3), (1, 2, 2)), ((5, 1, 1), 1)]),
)
def test_the_quick_convolution_has_the_values_and_gradients_of_torchs(size, form):
    kernel, stride = form
    torch.manual_seed(0)
    plain = nn.Conv3d(4, 4, kernel, stride, [side // 2 for side in kernel], groups=4, bias=False).double()
    quick = copy.deepcopy(plain)
    speed_up(quick)
    clips = torch.randn(size[0], 4, *size[1:], dtype=torch.float64, requires_grad=True)
    results = []
    for layer in (plain, quick):
        output = layer(clips)
        results.append([output, *torch.autograd.grad(output.sin().sum(), [clips, layer.weight])])
    torch.testing.assert_close(*results)


def settled(stream, clips):
    """With batch normalisation fitted to `clips`, so that the features vary as a trained network's do."""
    for layer in stream.modules():
        if isinstance(layer, nn.BatchNorm3d):
            layer.momentum = 1
            nn.init.constant_(layer.weight, 0.5)
    with torch.no_grad():
        stream.train()(clips)
    return stream.eval()


def test_one_pass_along_time_equals_a_clip_around_each_sample():
    torch.manual_seed(0)
    clips = torch.randn(1, 2, 40, 48, 64)
    stream = settled(Stream(recipes.SMALL, channels=2, classes=3), clips)
    with torch.no_grad():
        whole = stream(clips)
        alone = stream(clips[:, :, 20 - stream.reach : 21 + stream.reach])
    torch.testing.assert_close(alone[0, stream.reach], whole[0, 20], atol=1e-4, rtol=1e-4)
    assert not torch.allclose(whole[0, 19], whole[0, 20], atol=1e-3)


def test_blocks_and_low_precision_agree_with_one_plain_pass(examples, monkeypatch):
    model = untrained_model("default", ["a"]).cpu()
    for stream, channels in ((model.rgb, 3), (model.flow, 2)):
        settled(stream, torch.randn(1, channels, 16, 48, 64))
    footage = examples[0].footage
    (quick,) = features.describe(footage, model.streams, 1)
    monkeypatch.setattr(features, "quick_precision", lambda device: torch.autocast("cpu", enabled=False))
    (plain,) = features.describe(footage, model.streams, 1)
    monkeypatch.setattr(features, "BLOCK", 17)
    (in_blocks,) = features.describe(footage, model.streams, 1)
    for name, channels in features.CHANNELS.items():
        assert plain[name].values.shape == (len(footage), channels)
        np.testing.assert_allclose(in_blocks[name].values, plain[name].values, atol=1e-4)
        assert np.linalg.norm(quick[name].values - plain[name].values) < 0.05 * np.linalg.norm(plain[name].values)


def test_the_compiled_clip_network_agrees_with_torch():
    torch.manual_seed(0)
    clips = torch.randn(4, 3, 4, 64, 64)
    recipe = replace(recipes.PAPER, depth_factor=0.2, height=64, width=64, clip=4)
    stream = settled(Stream(recipe, channels=3, classes=3), clips)
    with torch.no_grad():
        plain = stream(clips[:1])
    assert (compile_network(stream, clips[:1])(clips[:1]) - plain).norm() < 0.05 * plain.norm()


@pytest.fixture(scope="module")
def x3d_m():
    """As pytorchvideo's hub builds it, with random weights."""
    return create_x3d(input_clip_length=16, input_crop_size=224).eval()


def test_the_papers_stream_is_x3d_m(x3d_m, tmp_path):
    torch.save({"model_state": x3d_m.state_dict()}, tmp_path / "X3D_M.pyth")
    stream = Stream(recipes.PAPER, channels=3, classes=7).eval()
    stream.start_from(read_kinetics(tmp_path / "X3D_M.pyth"))
    clip = torch.randn(1, 3, 16, 224, 224)
    with torch.no_grad():
        expected = x3d_m.blocks[5].pool(nn.Sequential(*x3d_m.blocks[:5])(clip))
        torch.testing.assert_close(stream(clip).flatten(), expected.flatten())


@pytest.mark.parametrize("recipe", [recipes.SMALL, recipes.LARGE])
def test_other_sizes_and_flow_start_from_the_same_weights(x3d_m, recipe):
    kinetics = x3d_m.state_dict()
    stream = Stream(recipe, channels=2, classes=3)
    stream.start_from(kinetics)
    own = stream.state_dict()
    first, last = "blocks.0.conv.conv_t.weight", "blocks.4.res_blocks.0.branch2.conv_b.weight"
    assert torch.equal(own[first][:, 1], kinetics[first].sum(dim=1)[: len(own[first])])
    assert torch.equal(own[last], kinetics[last][: len(own[last])])


def test_other_weights_are_refused(tmp_path):
    with pytest.raises(BadInputError, match="not X3D-M's"):
        Stream(recipes.SMALL, channels=3, classes=3).start_from({"conv.weight": torch.zeros(1)})
    torch.save({"model_state": nn.Linear(1, 1)}, tmp_path / "an object")
    (tmp_path / "text").write_text("no weights")
    for path in tmp_path.iterdir():
        with pytest.raises(BadInputError, match="not pytorchvideo's"):
            read_kinetics(path)
