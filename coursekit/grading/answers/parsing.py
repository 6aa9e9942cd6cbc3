"""The top-level statements of a cell, saving what can be saved round a syntax error."""

import ast
import re
import warnings
from dataclasses import dataclass

BODY_MAGICS = ("time", "timeit", "capture", "prun")
FILE_MAGICS = ("writefile", "file")  # kept as they are, for `own_modules` to read
# An unindented line that continues nothing, or a call after one stray space.
STATEMENT_START = re.compile(
    r"(?m)^(?:(?![\s#)\]}]|(?:else|elif|except|finally)\b)(?=.)|(?= \w+\())"
)
LONGEST_SEARCH = 40  # unindented lines that one statement may span


@dataclass(frozen=True)
class Broken:
    """Lines that are not Python."""

    source: str


def parse_cell(source: str) -> list[ast.stmt | Broken]:
    if (whole := _parse(source)) is not None:
        return [*whole]
    pieces = [piece for piece in STATEMENT_START.split(source) if piece.strip()]
    statements: list[ast.stmt | Broken] = []
    start = failures = 0
    while start < len(pieces):
        # Pages of pasted prose are not worth a search at every line.
        span = LONGEST_SEARCH if failures < 20 else 1
        for end in range(start + 1, min(start + span, len(pieces)) + 1):
            if (found := _parse("".join(pieces[start:end]))) is not None:
                statements += found
                start = end
                break
        else:
            statements.append(Broken(pieces[start]))
            start, failures = start + 1, failures + 1
    return statements


def _parse(source: str) -> list[ast.stmt] | None:
    """The statements of Python or IPython source, or None."""
    for translate in (str, _without_magics):
        try:
            with warnings.catch_warnings(action="ignore"):
                nodes = ast.parse(translate(source)).body
            return [part for node in nodes for part in _unpacked(node)]
        except Exception:  # IPython's translator fails in many ways on broken code
            continue
    return None


def _without_magics(source: str) -> str:
    from IPython.core.inputtransformer2 import TransformerManager

    return TransformerManager().transform_cell(source)


def _unpacked(node: ast.stmt) -> list[ast.stmt]:
    """One import for each name, and the code inside ``%%time`` or ``if __name__``."""
    match node:
        case ast.Import(names):
            return [ast.Import([name]) for name in names]
        case ast.ImportFrom(module, names, level):
            return [ast.ImportFrom(module, [name], level) for name in names]
        case ast.If(test, body) if ast.unparse(test) == "__name__ == '__main__'":
            return [part for inner in body for part in _unpacked(inner)]
        case ast.Expr(
            ast.Call(
                ast.Attribute(_, "run_cell_magic" | "run_line_magic"),
                [ast.Constant(magic), *_, ast.Constant(str(body))],
            )
        ) if magic not in FILE_MAGICS:
            inner = parse_cell(body) if magic in BODY_MAGICS else []
            return [part for part in inner if not isinstance(part, Broken)]
    return [node]
