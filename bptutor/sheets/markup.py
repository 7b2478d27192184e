"""A line of Markdown or LaTeX, as the plain working that it shows."""

import re

from bptutor import limits

_SYMBOLS = {
    "delta": "δ", "Delta": "Δ", "eta": "η", "alpha": "α", "beta": "β", "lambda": "λ", "sigma": "σ", "theta": "θ",
    "partial": "∂", "nabla": "∇", "sum": "Σ", "prime": "′", "times": "×", "cdot": "·", "div": "÷", "ast": "*",
    "approx": "≈", "simeq": "≈", "leftarrow": "=", "gets": "=", "to": "→", "rightarrow": "→", "Rightarrow": "⇒",
    "implies": "⇒", "therefore": "∴", "quad": "  ", "qquad": "  ", "item": "",
    **dict.fromkeys(("left", "right", "big", "Big", "bigl", "bigr", "displaystyle", "nonumber", "hline"), ""),
    **{name: name for name in ("exp", "ln", "log", "tanh", "max", "min", "sin", "cos")},
}  # fmt: skip
_ACCENTS = {"hat": "\u0302", "bar": "\u0304", "overline": "\u0304"}
_GROUP = r"\{((?:[^{}]|\{[^{}]*\})*)\}"
_MATRIX = re.compile(r"\\begin\{[bpv]?matrix\}((?:(?!\\begin).)*?)\\end\{[bpv]?matrix\}", re.DOTALL)
_PREAMBLE = re.compile(r"\s*(?:%|\\(?:documentclass|usepackage|geometry|(?:re)?newcommand|setlength|includegraphics))")
_LAYOUT = re.compile(r"\\(?:begin|end|label|tag)\{[^{}]*\}|\\[()\[\]!]|\\\\\s*$|(?<!\\)&|\s%.*")
_EMPHASIS = re.compile(r"(?<![\w)\]*])(\*{1,3}|_{1,3})([^\s*_](?:[^*]{0,120}?[^\s*])?)\1(?![\w(*])")
_DECORATION = re.compile(r"^\s*(?:```.*|(?:> ?)+)|(?<=[-*] )\[[ x]\] |~~[^~]*~~|</?(?:su[bp]|[bip]|br ?/?)>|[`$✓✔✅]")


def plain_lines(text: str) -> list[str]:
    """As many lines as the text has, so that each keeps its number."""
    return [_plain(line) for line in _MATRIX.sub(_matrix, text).splitlines()]


def _plain(line: str) -> str:
    if len(line) > limits.ARITHMETIC_CHARACTERS:  # a long row of numbers, which nobody decorates
        return line.strip()
    if _PREAMBLE.match(line):
        return ""
    if "\\" in line or "{" in line or "&=" in line.replace(" ", ""):
        line = _without_latex(line)
    line = _DECORATION.sub("", line)
    if "*" in line or "_" in line:
        line = _EMPHASIS.sub(r"\2", line)
    return re.sub(r"←|:=", "=", line).strip()


def _without_latex(line: str) -> str:
    line = _LAYOUT.sub("", line).replace("\\\\", "; ").replace("{,}", ",")
    line = re.sub(r"\\[,;: ]", " ", line)
    line = re.sub(r"\\([_*#])", r"\1", line)
    line = re.sub(r"\\([A-Za-z]+)", lambda match: _SYMBOLS.get(match[1], match[0]), line)
    for _ in range(limits.NESTING):  # from the innermost braces outwards
        before = line
        line = re.sub(r"\\(?:(?:sub)*section|paragraph)\*?" + _GROUP, r"# \1:", line)
        line = re.sub(r"\\(?:text\w*|math\w+|operatorname|boxed|bm|boldsymbol|emph|underline)" + _GROUP, r"\1", line)
        line = re.sub(r"\\(hat|bar|overline) ?\{(\w)\}", lambda match: match[2] + _ACCENTS[match[1]], line)
        line = re.sub(r"\\sqrt" + _GROUP, r"sqrt(\1)", line)
        line = re.sub(rf"\\[dt]?frac ?{_GROUP} ?{_GROUP}", _fraction, line)
        line = re.sub(r"\^\{(new|old|[+*′])\}", r"^\1", line)
        line = re.sub(r"\^\{([^{}]*)\}", r"^(\1)", line)
        if line == before:
            break
    return line


def _fraction(match: re.Match[str]) -> str:
    top, bottom = match[1].strip(), match[2].strip()
    if top[:1] == bottom[:1] and top[:1] in ("∂", "d"):  # a derivative is a name
        return f"{top}/{bottom}".replace(" ", "")
    return f"(({top})/({bottom}))"


def _matrix(match: re.Match[str]) -> str:
    rows = [" ".join(cell.replace(" ", "") for cell in row.split("&")).split() for row in match[1].split("\\\\")]
    return f"[{'; '.join(' '.join(row) for row in rows if row)}]" + "\n" * match[1].count("\n")
