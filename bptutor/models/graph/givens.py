"""A graph as a paper would state it: its picture, its lines and its numbers."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from bptutor.document.blocks import Block, Circuit, Focus, Grid, Matrices, Node, Rule, Table, Text
from bptutor.document.figures import shown
from bptutor.engine.arrays.array import Option, Shape
from bptutor.engine.formula import Const, Expr, Op
from bptutor.engine.names import Name
from bptutor.messages import say
from bptutor.models.outline import Known
from bptutor.scenario.graph.program import Variable

if TYPE_CHECKING:
    from bptutor.models.graph.outline import GraphOutline

SIGNS = {"add": "+", "mul": "×", "neg": "−", "div": "÷", "square": "x²", "pow": "^", "matmul": "@", "sum": "Σ"}
SIGNS |= {"largest": "max", "smallest": "min", "pick": "[ ]", "stack": "[ ]", "transpose": "ᵀ"}
PICTURE_DIGITS = 3  # a wire has little room; the rows have the full figure


def shape_text(shape: Shape) -> str:
    return "×".join(map(str, shape if len(shape) == 2 else (*shape, 1)))


def caption(formula: Expr) -> str:
    """Its operations, outermost first. Two say enough."""
    signs: list[str] = []
    level = [formula]
    while level := [part for part in level if isinstance(part, Op) and any(part.operands())]:
        for part in level:
            assert isinstance(part, Op)
            subtracts = part.operator == "add" and isinstance(part.args[-1], Op) and part.args[-1].operator == "neg"
            if part.operator not in ("neg", "transpose", "flip") or part is formula:
                signs.append("−" if subtracts else SIGNS.get(part.operator, part.operator))
        level = [arg for part in level if isinstance(part, Op) for arg in part.args if not isinstance(arg, Option)]
    return " ".join(list(dict.fromkeys(signs))[:2]) or ("=" if not isinstance(formula, Const) else formula.text)


def circuit(outline: "GraphOutline", focus: Focus, known: Known, update: int) -> Circuit | None:
    def number(kind: str, variable: Variable) -> str:
        q = outline.quantities.get(Name(kind, (variable.name,), 0, update))
        if variable.numbers and kind == "value" and (not q or q.given):
            return outline.typed(variable.numbers[0])
        return shown(q.value, PICTURE_DIGITS) if q and known(q) and not outline.scenario.in_symbols else ""

    nodes = [
        Node(
            variable.name,
            caption(variable.whole.formula) if variable.is_line else "",
            tuple(operand.name for operand in variable.whole.uses),
            shape_text(variable.shape) if variable.shape else number("value", variable),
            "" if variable.shape else number("grad", variable),
        )
        for variable in outline.program.variables.values()
    ]
    return Circuit(nodes, focus) if outline.program.lines else None


def givens(outline: "GraphOutline") -> Iterator[Block]:
    scenario, program, names = outline.scenario, outline.program, outline.names
    if program.lines:
        yield Rule([outline.line_rule(line) for line in program.lines])
    if any(line.part_of for line in program.lines):
        yield Text(say("graph.broken"))
    values = {
        Name("value", (entry,)): n for v in program.givens for entry, n in zip(v.entry_names, v.numbers, strict=False)
    }
    values |= {names.parse(name): stated.number for name, stated in scenario.given.items()}
    wholes = dict.fromkeys(name._replace(units=tuple(u.partition("[")[0] for u in name.units)) for name in values)
    if numbers := [name for name in wholes if name in values]:
        yield Table([*map(names.label, numbers)], [[outline.typed(values[n]) for n in numbers]], range(len(numbers)))
    grids = []
    for name in wholes:
        if name not in values and len(name.units) == 1:
            cells = [[outline.typed(values.get(entry)) for entry in row] for row in names.spread(name)]
            grids.append(Grid(names.label(name), cells, shape_text(program.variables[name.units[0]].shape)))
    if grids:
        yield Matrices(grids)
    if shaped := [given for given in program.givens if given.shape and not given.numbers]:
        yield Text(say("graph.shapes", shapes=", ".join(f"{v.name}: {shape_text(v.shape)}" for v in shaped)))
    if program.learn:
        yield Text(say("graph.learned", names=", ".join(program.learn)))
    yield from outline.settings()
    yield from _conventions(outline)


def _conventions(outline: "GraphOutline") -> Iterator[Block]:
    """Only those that its lines can meet."""
    used, parts = set(), [line.whole.formula for line in outline.program.lines]
    for part in parts:
        if isinstance(part, Op):
            used.add(part.operator)
            parts += part.args
    conventions = outline.scenario.conventions
    if "relu" in used:
        yield Text(say("setting.relu_at_zero", value=conventions.relu_at_zero))
    if used & {"max", "min", "maxpool", "largest", "smallest"}:
        yield Text(say(f"setting.max_ties.{conventions.max_ties}"))
    if "conv" in used:
        yield Text(say(f"setting.convolution.{conventions.convolution}"))
