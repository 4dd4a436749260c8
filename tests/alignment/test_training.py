"""Training in numpy, against torch."""

import numpy as np
import pytest
import torch

from framebridge.alignment.network import ABSENT, Network
from framebridge.alignment.training import Choices, gradients


@pytest.mark.parametrize("seed", range(5))
def test_the_gradients_are_torchs(seed):
    chance = np.random.default_rng(seed)
    layers = [chance.normal(size=shape) for shape in ((7, 5), (6, 3), (4, 1))]
    odds = np.where(chance.random((9, 4)) < 0.2, ABSENT, chance.normal(size=(9, 4)))
    allowed = (chance.random((9, 5)) < 0.3) & np.pad(odds > ABSENT, ((0, 0), (0, 1)))
    allowed[:, -1] = ~allowed.any(axis=1)
    choices = Choices(chance.normal(size=(9, 4, 6)), odds, allowed)

    tensors = [torch.tensor(layer, requires_grad=True) for layer in layers]
    values = torch.tensor(choices.features)
    for layer in tensors[:-1]:
        values = torch.relu(values @ layer[:-1] + layer[-1])
    gains = (values @ tensors[-1][:-1] + tensors[-1][-1]).squeeze(-1)
    shares = torch.nn.functional.pad(torch.tensor(odds) + gains, (0, 1)).softmax(dim=1)
    (-(shares * torch.tensor(allowed)).sum(dim=1).log().mean()).backward()

    for ours, tensor in zip(gradients(Network(layers), choices), tensors, strict=True):
        np.testing.assert_allclose(ours, tensor.grad, atol=1e-9)
