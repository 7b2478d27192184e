"""Whether a file that an output would replace holds somebody's work. Its content decides, as names are free."""

import re

# These are compiled only when a file is in the way.
OUR_OPENINGS = (
    r"\s*<",  # a page or a picture
    r"(?s)[%\\].*\\begin\{document\}",
    r'\{"format": \d+,\n "',  # JSON
    r"(?s)student.score.",  # a gradebook
    r"(?s)name.value.",  # a lesson's table
    r"(?s)row.out\(",  # predictions
    r"(?sm)# [^\n]*\n\n.*^\|(?: ---:? \|)*(?: ---: \|)",  # Markdown, with a column of numbers
    r'<div dir="rtl">\n\n# ',
)
STUDENT_HEADING = (
    r"(?im)(?:^|[,;\t|])\W?(?:student|(?:full |first |last |sur)?name|variant|timestamp|اسم|الاسم|الطالب|نام)\b"
)
QUANTITY_HEADING = r"(?i)[(_][XHO]\d|\bgrad\(|/[d∂]\w"
ANSWER_LINE = r"[\w)\]][^\w\n]{0,5}[=≈:][^\w\n]{0,9}\d"
ANSWER_CELL = r"\)[ *`$]*\|[^\w\n]{0,9}\d"  # in a Markdown table


def work_in(start: bytes, ending: str) -> str:
    """What it holds, in words, or nothing."""
    if start.startswith(b"%PDF"):
        return "a PDF that was made or changed elsewhere"
    if start.startswith(b"PK\3\4") or ending == ".xls":
        return "a spreadsheet" if start else ""
    # The signs are ASCII or UTF-8, so a rough decoding will do. Without its zero bytes, UTF-16 shows them too.
    text = start.replace(b"\0", b"").replace(b"\r", b"").decode("utf-8", "replace").lstrip("\ufeff\ufffd")
    if any(re.match(opening, text) for opening in OUR_OPENINGS):
        return ""
    if ending in (".csv", ".tsv"):
        has_headings = re.search(STUDENT_HEADING, text) or re.search(QUANTITY_HEADING, text)
        return "a class table" if has_headings and not _is_predictions(text) else ""
    if _has_key(text, "layers") or _has_key(text, "graph"):  # a scenario, such as a saved network
        return "a scenario with answers" if _has_key(text, "answers") else ""
    return "a sheet of answers" if re.search(ANSWER_LINE, text) or re.search(ANSWER_CELL, text) else ""


def _is_predictions(table: str) -> bool:
    """They have a class table's headings, but nobody writes answers to twelve places."""
    return bool(re.match(r"(?i)(?!.*(?:student|variant)).*\bout\(O1\)", table) and re.search(r"[.,]\d{12}", table))


def _has_key(text: str, key: str) -> bool:
    return bool(re.search(rf"(?m)^\W?{key}\W?:", text))
