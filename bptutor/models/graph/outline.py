"""How a graph is told: forward a line at a time, and then back, as upstream × local = downstream."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import cached_property

from bptutor.document.blocks import NO_FOCUS, Block, Focus
from bptutor.document.notation import TEXT
from bptutor.engine.formula import Const, Expr, Op, Quantity, Symbol, apply
from bptutor.engine.names import AFTER, Name
from bptutor.messages import Phrase, Words, say
from bptutor.models.graph import givens
from bptutor.models.graph.model import GraphModel
from bptutor.models.graph.wholes import Wholes
from bptutor.models.outline import Equation, Known, Layout, Outline, Step, listed
from bptutor.scenario.graph.program import Variable

# Operators that a lesson has a sentence on, under `graph.back`, by what the sentence is called.
IDEAS = {name: name for name in ("add", "mul", "div", "max", "relu", "matmul", "sum", "softmax", "conv", "maxpool")}
IDEAS |= {"mean": "sum", "avgpool": "avgpool", "largest": "max", "sigmoid": "from_result", "tanh": "from_result"}
WITH_OPERANDS = ("matmul", "conv", "maxpool", "avgpool")  # whose result makes sense only beside what it came from
UPDATE_KINDS = ("m", "v", "m_hat", "v_hat", "change", "new")


def operators(formula: Expr) -> list[str]:
    if not isinstance(formula, Op):
        return []
    return [formula.operator, *(operator for arg in formula.args for operator in operators(arg))]


class GraphOutline(Outline):
    after = "after_step"

    def __init__(self, model: GraphModel) -> None:
        super().__init__(model)
        self.model, self.program, self.variables = model, model.program, model.variables

    @cached_property
    def wholes(self) -> Wholes:
        last = self.program.lines[-1] if self.program.lines else None
        starts_at_one = bool(last and not last.shape and f"grad({last.name})" not in self.scenario.given)
        return Wholes(self.program, self.model.rules, starts_at_one)

    def title(self) -> Words:
        if len(self.program.typed) == 1:
            return say("graph.title_of", formula=self.program.typed[0])
        return say("graph.title" if self.program.lines else "graph.title_of_steps")

    def givens(self) -> Iterator[Block]:
        return givens.givens(self)

    def picture(self, focus: Focus = NO_FOCUS, known: Known = lambda q: True, update: int = 1) -> Block | None:
        return givens.circuit(self, focus, known, update)

    def focus(self, q: Quantity) -> Focus:
        names = tuple(unit.partition("[")[0] for unit in reversed(q.id.units))
        return Focus(names, q.role not in ("input", "parameter", "value", "tangent"))

    def on_numbers(self, line: Variable) -> bool:
        """Whether no array takes part in it."""
        return not line.shape and not any(self.program.variables[operand.name].shape for operand in line.whole.uses)

    def through(self, q: Quantity) -> Variable | None:
        """The one line that a gradient has come back through."""
        users = self.model.users[self.variables[q.layer].name]
        return self.program.variables[q.id.units[0]] if q.kind == "branch" else users[0] if len(users) == 1 else None

    def folded(self, q: Quantity) -> bool:
        if q.given:
            return False
        if q.role == "local":
            # The last line's own derivatives would only be repeated as gradients.
            line = self.variables[q.layer]
            whole_line = q.of not in self.model.locals[self._line_of(q)] or self._local(q) is not q
            return whole_line or not self.on_numbers(line) or (line is self.variables[-1] and not self.program.forward)
        return q.kind == "previous_m"

    def _line_of(self, local: Quantity) -> Quantity:
        return self.quantities[Name("value", local.id.units[:1], 0, local.id.update)]

    def _local(self, local: Quantity) -> Quantity | None:
        return self.model.locals[self._line_of(local)].get(local.of) if local.of else None

    def topic(self, q: Quantity) -> str:
        if q.kind == "value":
            return "line"
        if q.kind in ("grad", "branch"):
            users = self.model.users[self.variables[q.layer].name]
            if len(users) > 1:
                return "fork"
            return "downstream" if users else "seed" if self.variables[q.layer] is self.variables[-1] else "unused"
        if q.role == "change" and "epsilon" in self.scenario.update_rule.settings:
            return "scaled_change"
        return "local" if q.role == "local" else q.kind

    def steps(self, update: int, quantities: list[Quantity]) -> Iterator[Step]:
        groups: dict[Hashable, list[Quantity]] = defaultdict(list)
        run = 0  # lines of plain numbers share a step, until one with an array comes between
        for q in quantities:
            variable = self.variables[q.layer]
            carried = q.kind == "value" and not variable.is_line
            if (
                q.given
                or carried
                or self.folded(q)
                or (q.kind == "grad" and isinstance(q.formula, Quantity) and not self.model.users[variable.name])
            ):
                continue
            alone = variable.name if variable.shape else ""
            if q.kind == "value":
                run += not self.on_numbers(variable)
                groups["forward", variable.name if not self.on_numbers(variable) else run].append(q)
            elif q.role == "local":
                groups["backward", "local", variable.name].append(q)
            elif q.role == "gradient":
                line = self.through(q) if q.kind == "grad" else None
                shared = line and self.on_numbers(line)
                groups["backward", line.name if line and shared else "", "" if shared else variable.name].append(q)
            else:
                groups[
                    "forward" if q.kind == "ahead" else "tangents" if q.kind == "tangent" else "update", q.kind, alone
                ].append(q)
        order = {kind: n for n, kind in enumerate(UPDATE_KINDS, 1)}
        for key, rows in sorted(groups.items(), key=lambda group: order.get(group[1][0].kind, 0)):
            assert isinstance(key, tuple)
            if rows[0].kind == "branch" and self.variables[rows[0].layer].shape:  # an array for each, and then the sum
                parts = defaultdict(list)
                for q in sorted(rows, key=lambda q: q.kind == "grad"):
                    parts[q.id.units[:-1]].append(q)
                yield from (Step("backward", "fork", part) for part in parts.values())
            else:
                yield Step("after" if update == AFTER else key[0], self.topic(rows[0]), rows)

    def heading(self, step: Step) -> Words:
        q, variable = step.first, self.variables[step.first.layer]
        if step.topic == "fork":
            return say("graph.fork", name=variable.name)
        line = variable if step.topic == "local" else self.through(q) if step.topic == "downstream" else None
        if line:
            return say("graph.back_through", line=" = ".join(map(TEXT.write, self.line_rule(line))))
        return say(f"topic.{step.topic}.title")

    def ideas(self, step: Step) -> list[Phrase]:
        ideas, variable = super().ideas(step), self.variables[step.first.layer]
        if step.topic == "line":
            used = operators(variable.whole.formula)
            return ideas + [say(f"graph.forward.{name}") for name in (*WITH_OPERANDS, "softmax") if name in used]
        line = (
            variable if step.topic == "local" else self.through(step.first) if step.first.role == "gradient" else None
        )
        if not line:
            return ideas
        if not self.on_numbers(line):
            ideas.append(say("graph.arrays"))
        return ideas + [say(f"graph.back.{IDEAS[name]}") for name in operators(line.whole.formula) if name in IDEAS]

    def _symbols(self, formula: Expr, update: int = 1) -> Expr:
        return self.wholes.in_symbols(formula, self.names.label)

    def line_rule(self, line: Variable) -> Equation:
        return self._symbols(line.whole), self._symbols(line.whole.formula)

    def rules(self, step: Step) -> list[Equation]:
        rules: dict[Name, Equation] = {}
        for q in step.quantities:
            name = Name(q.kind, tuple(unit.partition("[")[0] for unit in q.id.units))
            if name not in rules and not (isinstance(q.formula, Const) and self._is_number(q)):
                rules[name] = self.rule(q, name)
        return list(rules.values())

    def _is_number(self, q: Quantity) -> bool:
        line = self.through(q) if q.role == "gradient" else None
        return not self.variables[q.layer].shape and (not line or self.on_numbers(line))

    def rule(self, q: Quantity, name: Name) -> Equation:
        """For the whole array that it is an entry of, and for any update."""
        variable, left = self.variables[q.layer], Symbol(self.names.label(name))
        if q.kind == "value":
            return self.line_rule(variable)
        line = self.through(q) if q.role == "gradient" else None
        if line and not self.on_numbers(line):
            return left, self._symbols(self.wholes.branches.get((line.name, variable.name), Const(0)))
        if q.kind == "grad" and self.topic(q) == "fork":
            users = reversed(self.model.users[variable.name])
            branches = (Symbol(self.names.label(Name("branch", (user.name, variable.name)))) for user in users)
            return left, apply("add", *branches)

        def general(operand: Quantity) -> Expr:
            earlier = operand.role in ("state", "change") and operand.id.update != q.id.update and not operand.given
            kind = f"previous_{operand.kind}" if earlier else operand.kind
            units = operand.id.units if q.role == "tangent" else [unit.partition("[")[0] for unit in operand.id.units]
            return Symbol(self.names.label(Name(kind, tuple(units))))

        return (general(q) if q.role == "tangent" else left), self.formula(q).substitute(general)

    def layouts(self, step: Step) -> list[Layout]:
        q, variable = step.first, self.variables[step.first.layer]
        if not variable.shape:
            return []
        line = variable if q.kind == "value" else self.through(q) if q.role == "gradient" else None
        used = operators(line.whole.formula) if line else []
        shown: list[Name] = []
        if line and set(used) & set(WITH_OPERANDS):
            if q.kind != "value":
                shown.append(Name("grad", (line.name,)))
            others = (
                o.name for o in line.whole.uses if q.kind == "value" or (o.name == variable.name) == ("maxpool" in used)
            )
            shown += [Name("value", (name,)) for name in others]
        mask = self._winners(line, q.id.update) if line and "maxpool" in used else set()
        whole = q.id._replace(units=(*q.id.units[:-1], variable.name), update=1)
        return [
            self._layout(name, q.id.update, mask)
            for name in (*shown, whole)
            if self.program.variables[name.units[-1]].shape
        ]

    def _winners(self, line: Variable, update: int) -> set[str]:
        """The entries that pooling chose."""
        winners = set()
        for entry in line.entry_names:
            q = self.quantities[Name("value", (entry,), 0, update)]
            chosen = [o for o, local in self.model.locals.get(q, {}).items() if local.value]
            winners |= {o.id.units[0] for o in chosen or [o for o in q.uses if o.value == q.value][:1]}
        return winners

    def _layout(self, name: Name, update: int, marked: set[str]) -> Layout:
        variable = self.program.variables[name.units[-1]]
        grid = self.names.spread(Name("value", (variable.name,)))
        entries = [[name._replace(units=name.units[:-1] + entry.units) for entry in row] for row in grid]
        # A given that is not learned keeps its first name.
        if entries[0][0]._replace(update=update) not in self.quantities and name.kind == "value":
            update = 1
        return Layout(
            self.names.label(name._replace(update=update)),
            [[self.quantities.get(entry._replace(update=update)) for entry in row] for row in entries],
            givens.shape_text(variable.shape),
            [(r, c) for r, row in enumerate(entries) for c, entry in enumerate(row) if entry.units[-1] in marked],
        )

    def derivation(self, step: Step) -> list[Equation]:
        equations: dict[Name, Equation] = {}
        for q in step.quantities:
            name = Name(q.kind, tuple(unit.partition("[")[0] for unit in q.id.units))
            if name not in equations:
                closed = [self._symbols(self.wholes.closed(name.units[0]))] if q.kind == "grad" else []
                equations[name] = _distinct(*self.rule(q, name), *closed)
        return list(equations.values())

    def results(self) -> list[Equation]:
        equations = []
        for given in self.program.givens if self.program.lines else ():
            closed = self.wholes.closed(given.name)
            forms = (self.wholes.written_out(closed, steps_only) for steps_only in (True, False))
            equations.append(
                _distinct(Symbol(self.names.label(Name("grad", (given.name,)))), *map(self._symbols, forms))
            )
        return [equation for equation in equations if len(equation) > 1]

    def notes(self, step: Step) -> Iterator[Phrase]:
        if step.topic == "line" and step.section == "forward" and not self.scenario.in_symbols:
            dead = [
                q for q in step.quantities if isinstance(q.formula, Op) and q.formula.operator == "relu" and not q.value
            ]
            if dead:
                yield say("note.dead_relu", names=listed([self.names.label(q.id) for q in dead]))

    def ending(self) -> str:
        if not self.program.learn:
            return "nothing_learned"
        return "no_rate" if not self.scenario.learns else "too_little"


def _distinct(*sides: Expr) -> Equation:
    return list({TEXT.write(side): side for side in sides}.values())
