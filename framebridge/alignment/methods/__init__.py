"""Every method that can be stored on an alignment, by name."""

from framebridge.alignment.methods import context, labels, role_definitions, synsets, vectors
from framebridge.alignment.methods.method import Method

METHODS: dict[str, Method] = (
    labels.METHODS | synsets.METHODS | vectors.METHODS | role_definitions.METHODS | context.METHODS
)
