"""The one place where marking asks what kind of scenario it has."""

from bptutor.marking.model import Model
from bptutor.models.trace import Trace


def model_of(trace: Trace) -> Model:
    if trace.scenario.graph:
        from bptutor.marking.graph import Graph

        return Graph(trace)
    from bptutor.marking.layers import Layers

    return Layers(trace)
