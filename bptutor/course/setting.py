"""What a drill's question is set with: just its operands, or those among their look-alikes."""

import re
from collections.abc import Iterator

from bptutor.course.board import down_to
from bptutor.document.blocks import Block, Rule, Text
from bptutor.document.notation import TEXT
from bptutor.engine.formula import Quantity
from bptutor.messages import Phrase, say
from bptutor.models.trace import Trace

DECOYS = 6  # with the operands, about two rows of a table
SHORT_GRAPH = 4  # lines. Of a longer one, only those that the question touches are shown
# Steps on the way to another. Doing them is part of its skill, so they are never handed over.
INNER = ("local", "slope", "output_back", "hidden_back", "error", "share", "sum", "seed")
IN_THE_TABLE = ("setting.rate", "setting.momentum", "setting.decay")


class Setting:
    def __init__(self, trace: Trace, q: Quantity) -> None:
        self.trace, self.q = trace, q
        self.operands = list(dict.fromkeys(down_to(q, self._is_stated).operands()))
        self.around = sorted([*self.operands, *self._decoys()], key=lambda each: each.index)

    def _is_stated(self, q: Quantity) -> bool:
        outline = self.trace.outline
        if q.given or q.role == "parameter":
            return True
        return not (outline.folded(q) or q.kind == "branch" or outline.topic(q) in INNER)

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
        ]

        def likeness(each: Quantity) -> int:
            return (each.kind in kinds) + bool(units.intersection(each.id.units))

        return sorted(earlier, key=likeness, reverse=True)[:DECOYS]

    def context(self, unaided: bool) -> Iterator[Block]:
        """What a paper would have to say, for the question to have one answer. The rule, if shown, says it all."""
        q, scenario = self.q, self.trace.scenario
        givens = list(self.trace.outline.givens())
        if scenario.graph and q.role in ("value", "gradient"):
            yield from (self._lines_touched(block) for block in givens if isinstance(block, Rule))
        if not unaided:
            return
        if scenario.layers and q.kind in ("out", "delta"):
            yield Text(say("learn.drill.activation", name=scenario.layers[q.layer - 1].activation))
        for block in givens:
            key = block.words.key if isinstance(block, Text) and isinstance(block.words, Phrase) else ""
            about_the_loss = key.partition(".")[2].startswith(("loss", "delta"))
            forward = q.kind in ("net", "out") or q.role == "new"
            if key.startswith("setting.") and key not in IN_THE_TABLE and not (about_the_loss and forward):
                yield block

    def _lines_touched(self, lines: Rule) -> Rule:
        name = re.escape(self.q.id.units[-1].partition("[")[0])
        if len(lines.equations) <= SHORT_GRAPH:
            return lines
        texts = (" ".join(map(TEXT.write, sides)) for sides in lines.equations)
        return Rule(
            [sides for sides, text in zip(lines.equations, texts, strict=True) if re.search(rf"\b{name}\b", text)]
        )
