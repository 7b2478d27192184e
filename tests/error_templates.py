"""The English sentences of the error messages, found by following each error's words back through the source.

`python tests/error_templates.py` prints those that lack a translation, and the translations that nothing uses.
"""

import ast
import re
from collections import defaultdict
from functools import cache
from itertools import count, product
from pathlib import Path

from bptutor.messages import languages
from bptutor.messages.translation import catalogue

PACKAGE = Path(__file__).parent.parent / "bptutor"
VALUE, WORDS = "\0", "\1"  # gaps: for a name or a number, and for words that have their own entry
SPELLED_OUT = 2  # a gap with so few wordings gets an entry for each, as grammar may differ between them
NOUNS = {"input", "output"}  # single words that fill a gap as prose. Any other is a key or a name
# Public functions whose result is an error's words. A file's own private ones are followed too.
ADVISERS = {"suggest", "mend", "why_absent", "described", "work_in"}
# What stands around a cause and its mend: the forms of str(error), and the headings of the command line.
FRAMES = {"{w0}.", "{0}: {w1}.", "{0}, line {1}: {w2}.", "the formula: {w0}."}
FRAMES |= {"Error: {w0}", "Not marked ({0}): {w1}", "Not answered: {w0}"}


def name_of(node):
    return getattr(node, "id", getattr(node, "attr", ""))


def is_prose(text):
    """Words, as against a name or a quoted key."""
    bare = re.sub(r"(?<!\w)'.*?'(?!\w)", "", text)
    return " " in bare and bool(re.search(f"[a-zA-Z]{{2}}|{WORDS}", bare))


class Source:
    def __init__(self):
        self.calls, self.functions, self.bound = defaultdict(list), defaultdict(list), defaultdict(list)
        self.errors = {"InputError", "Misfit"}
        self.found, self.said = set(), {}
        for path in sorted(PACKAGE.rglob("*.py")):
            statements = ast.parse(path.read_bytes()).body
            for statement in sorted(statements, key=lambda each: not isinstance(each, ast.Assign)):  # tables first
                self.index(statement, path, None, "")

    def index(self, node, path, function, class_):
        node.path, node.function = path, function
        match node:
            case ast.Call(func=ast.Attribute(attr="append", value=ast.Name(id=name)), args=[item]):
                self.bound[function, name].append(item)
            case ast.Call():
                self.calls[name_of(node.func)].append(node)
            case ast.Assign(targets=[target, *_]) | ast.AnnAssign(target=target):
                self.bind(target, node.value, function)
            case ast.AugAssign(target=ast.Name(id=name), op=ast.Add()) if self.bound[function, name]:
                values = self.bound[function, name]
                is_optional = node not in function.body if function else False
                longer = [ast.BinOp(value, node.op, node.value) for value in values]
                self.bound[function, name] = values + longer if is_optional else longer
            case ast.For(target=ast.Tuple(elts=[key, _]), iter=ast.Call(func=ast.Attribute(attr="items"))):
                for table in [] if function else self.bound[None, name_of(node.iter.func.value)]:
                    self.bound[None, name_of(key)] += getattr(table, "keys", [])
            case ast.NamedExpr() | ast.AugAssign(op=ast.BitOr()):
                self.bind(node.target, node.value, function)
            case ast.Return(value=value) if value:
                self.bound[function, "return"].append(value)
            case ast.ClassDef():
                class_ = node.name
                self.errors |= {class_} if "InputError" in map(name_of, node.bases) else set()
            case ast.FunctionDef():
                node.called = class_ if node.name == "__init__" else node.name
                self.functions[node.name].append(node)
                function = node
        for child in ast.iter_child_nodes(node):
            self.index(child, path, function, class_)

    def bind(self, target, value, function):
        if isinstance(target, ast.Tuple) and isinstance(value, ast.IfExp):
            self.bind(target, value.body, function)
            self.bind(target, value.orelse, function)
        elif isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            for part, its_value in zip(target.elts, value.elts, strict=False):
                self.bind(part, its_value, function)
        elif isinstance(target, ast.Tuple) and isinstance(value, ast.Call) and name_of(value.func) == "get":
            # A table of causes with their mends, and the pair to use where it has none.
            for table in self.bound[None, name_of(value.func.value)]:
                for pair in [*getattr(table, "values", []), *value.args[1:]]:
                    self.bind(target, pair, function)
        elif isinstance(target, ast.Subscript):
            self.bind(target.value, value, function)
        elif value:
            self.bound[function if isinstance(target, ast.Name) else None, name_of(target)].append(value)

    def origins(self, node):
        """The expressions that a name may stand for."""
        function = node.function
        while function:
            given = list(self.bound[function, node.id])
            parameters = [each.arg for each in function.args.args if each.arg != "self"]
            if node.id in parameters:
                at = parameters.index(node.id)
                given += function.args.defaults[at - len(parameters) :][:1]
                for call in self.calls[function.called]:
                    if call.path == node.path or not function.called.startswith("_"):
                        given += call.args[at : at + 1] + [k.value for k in call.keywords if k.arg == node.id]
            if given or node.id in parameters:
                return given
            function = function.function
        return self.nearest(self.bound[None, node.id], node) if node.id.isupper() or node.id[0] == "_" else []

    def nearest(self, definitions, node):
        return [each for each in definitions if each.path == node.path] or definitions

    def texts(self, node):
        """All that an expression may say."""
        if node not in self.said:
            self.said[node] = set()  # where it leads back to itself
            self.said[node] = self.read(node)
        return self.said[node]

    def read(self, node):
        def any_of(nodes):
            return {text for each in nodes for text in self.texts(each)} or {VALUE}

        match node:
            case ast.Constant(value=str(text)):
                return {text}
            case ast.JoinedStr():
                return set(map("".join, product(*(self.texts(part) for part in node.values))))
            case ast.FormattedValue(format_spec=None):
                return self.gap(node.value)
            case ast.BinOp(op=ast.Add()):
                return set(map("".join, product(any_of([node.left]), any_of([node.right]))))
            case ast.BinOp(op=ast.Mult(), left=ast.Constant(value=str()) | ast.JoinedStr()):
                return any_of([node.left]) | {""}
            case ast.BinOp(op=ast.BitOr()):
                return any_of([node.left, node.right])
            case ast.IfExp():
                return any_of([node.body, node.orelse])
            case ast.DictComp():
                return any_of([node.value])
            case ast.BoolOp() | ast.Dict():
                return any_of(node.values)
            case ast.List():
                return any_of(node.elts)
            case ast.Starred() | ast.Subscript(slice=ast.Name() | ast.Call() | ast.Attribute() | ast.Compare()):
                return any_of([node.value])
            case ast.GeneratorExp():
                return any_of([node.elt])
            case ast.Name(id="cause" | "mend") if not self.origins(node):  # another error's
                return {WORDS}
            case ast.Name():
                return any_of(self.origins(node))
            case ast.Call(func=ast.Name(id="count"), args=[_, noun]):
                return {f"{VALUE} {text}(s)" for text in self.texts(noun)}
            case ast.Attribute(attr="cause" | "mend"):
                return {WORDS}
            case ast.Attribute(attr=name) if name.isupper() or name == "failure":
                return any_of(self.bound[None, name])
            case ast.Attribute(attr="refused"):
                return any_of(refusal for call in self.calls["Choice"] for refusal in call.args[3:4])
            case ast.Call(func=ast.Attribute(attr="join", value=ast.Constant(value="\n" | " "))):
                return any_of(node.args)
            case ast.Call(func=ast.Attribute(attr="format", value=template)):
                return {re.sub(r"\{\w*\}", VALUE, text) for text in any_of([template])}
            case ast.Call(func=ast.Attribute(attr="fromkeys")):
                return any_of(node.args[1:])
            case ast.Call(func=ast.Attribute(attr="get")):
                return any_of([node.func.value, *node.args[1:]])
            case ast.Call(func=callee) if name_of(callee) in ADVISERS or name_of(callee).startswith("_"):
                functions = self.functions[name_of(callee)]
                functions = functions if name_of(callee) in ADVISERS else self.nearest(functions, node)
                return any_of(value for function in functions for value in self.bound[function, "return"])
        return {VALUE}

    def gap(self, node):
        if isinstance(node, ast.Call) and name_of(node.func) == "quoted":
            return {VALUE}
        texts = self.texts(node)
        if not any(is_prose(text) or WORDS in text for text in texts):
            return texts if isinstance(node, ast.IfExp) or texts == NOUNS else {VALUE}
        texts = {text if " " in text or text in ("", WORDS) else VALUE for text in texts}
        # Words that start with a verb cannot be translated apart from their subject.
        if len(texts) <= SPELLED_OUT or all(re.match("(is|has|takes|divides) ", text) for text in texts):
            return texts
        self.found |= texts
        return {WORDS}


def numbered(text):
    numbers = count()
    text = text.replace("{", "{{").replace("}", "}}")
    return re.sub(f"[{VALUE}{WORDS}]", lambda gap: f"{{{'w' if gap[0] == WORDS else ''}{next(numbers)}}}", text)


@cache
def templates():
    source = Source()
    raisers = source.errors - {"UnknownName"}  # which words its own message, in the call of __init__
    calls = [call for name in raisers for call in source.calls[name]]
    calls += [call for call in source.calls["__init__"] if len(call.args) == 3 and call.path.name == "formulas.py"]
    calls += [call for call in source.calls[""] if name_of(getattr(call.func, "func", None)) == "type"]
    for call in calls:
        for words in call.args[:2]:
            texts = source.texts(words)
            source.found |= texts
    sentences = {each.strip() for text in source.found for each in re.split(r"(?<=\S[.?]) |\n", text)}
    return {numbered(sentence) for sentence in sentences if is_prose(sentence)} | FRAMES


if __name__ == "__main__":
    for lang in languages()[1:]:
        for template in sorted(templates() - set(catalogue(lang))):
            print(f"{lang} lacks    {template}")
        for template in sorted(set(catalogue(lang)) - templates()):
            print(f"{lang} is stale {template}")
