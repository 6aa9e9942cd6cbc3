"""The modules that a notebook writes with ``%%writefile``, to import them further down."""

import ast
import re
from collections.abc import Iterable

from coursekit.grading.submissions.cells import Cell

# As typed, as Colab's export comments it out, and as Jupyter's export spells it.
MAGIC = re.compile(r"(?:%%|run_cell_magic\(')(?:write)?file\b")


def writes_files(cells: list[Cell]) -> bool:
    return any(MAGIC.search(cell.source) for cell in cells)


def own_modules(nodes: Iterable[ast.stmt | None]) -> dict[str, str]:
    """The source of each module, by name, as it stands after the last of ``nodes``."""
    modules: dict[str, str] = {}
    for node in nodes:
        match node:
            case ast.Expr(
                ast.Call(
                    ast.Attribute(_, "run_cell_magic"),
                    [
                        ast.Constant("writefile" | "file"),
                        ast.Constant(str(options)),
                        ast.Constant(str(body)),
                    ],
                )
            ) if file := re.search(r"\b(\w+)\.py\b", options):
                appends = {"-a", "--append"} & set(options.split())
                before = modules.get(file[1], "") if appends else ""
                modules[file[1]] = before + body
    return modules
