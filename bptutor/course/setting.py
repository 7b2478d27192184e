"""What a drill's question is set with: just its operands, or those among their look-alikes."""

from collections.abc import Iterator

from bptutor.course.board import down_to
from bptutor.document.blocks import Block
from bptutor.engine.formula import Quantity
from bptutor.models.trace import Trace

DECOYS = 6  # with the operands, about two rows of a table


class Setting:
    def __init__(self, trace: Trace, q: Quantity) -> None:
        self.trace, self.q = trace, q
        self.operands = list(dict.fromkeys(down_to(q, self._is_stated).operands()))
        self.around = sorted([*self.operands, *self._decoys()], key=lambda each: each.index)

    def _is_stated(self, q: Quantity) -> bool:
        """What only this question needs is part of its work."""
        return not self.trace.outline.folded(q) and q.kind not in ("local", "branch", "slope", "back", "error")

    def _decoys(self) -> list[Quantity]:
        """The values that a learner might take in an operand's place. None is the answer, or made from it."""
        q, kinds = self.q, {each.kind for each in self.operands}
        units = {unit for each in (q, *self.operands) for unit in each.id.units}
        earlier = [
            each
            for each in self.trace
            if (each.given or each.index < q.index)
            and (each.id.update, each.id.example) in ((q.id.update, q.id.example), (q.id.update, 0))
            and self._is_stated(each)
            and each not in self.operands
            and abs(each.value) != abs(q.value)
            and (each.given or each.uses)
        ]
        earlier.sort(key=lambda each: -(each.kind in kinds) - bool(units.intersection(each.id.units)))
        return earlier[:DECOYS]

    def context(self, unaided: bool) -> Iterator[Block]:
        return iter(())
