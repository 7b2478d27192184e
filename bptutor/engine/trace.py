from bptutor.models.trace import Trace as Trace
