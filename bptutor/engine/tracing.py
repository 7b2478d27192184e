from bptutor.models.trace import backpropagate as backpropagate
