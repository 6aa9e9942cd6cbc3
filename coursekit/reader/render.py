"""One source notebook, rendered as a reader's notebook."""

import re
from collections.abc import Iterator
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from coursekit.bank.exercise import Exercise, find_exercise
from coursekit.errors import CourseError
from coursekit.myst import help_markup, starter_code, statement_markup
from coursekit.notebooks import caption, read_notebook
from coursekit.reader.citations import Citations
from coursekit.reader.plain import Fence, PlainMarkdown, split_fences
from coursekit.settings import hidden_solutions

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def reader_notebook(root: Path, path: Path) -> NotebookNode:
    """The notebook at ``path``, unrun, with directives resolved and starter cells added."""
    source = read_notebook(path)
    chapter = re.match(r"\d+", path.stem)
    prefix = f"{int(chapter[0])}." if chapter else ""
    prose = "\n".join(
        cell.source for cell in source.cells if cell.cell_type == "markdown"
    )
    citations = Citations(root)
    plain = PlainMarkdown(prose, prefix, citations)
    cells: list[NotebookNode] = []
    try:
        for cell in source.cells:
            if "remove-cell" in cell.metadata.get("tags", []):
                continue  # guards on the book's own numbers, which a reader may well change
            if cell.cell_type == "code":
                cells += _code_cells(cell, plain)
            elif cell.cell_type == "markdown":
                cells += _prose_cells(root, cell.source, prefix, plain)
    except CourseError as error:
        raise CourseError(f"{path.name}: {error}") from error
    if citations.cited:
        cells.append(new_markdown_cell(f"## References\n\n{citations.references()}"))
    cells = [cell for cell in cells if cell.source or cell.cell_type == "code"]
    for number, cell in enumerate(cells):
        cell.id = (
            f"cell-{number}"  # not random, so that the same source gives the same bytes
        )
    metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    return new_notebook(cells=cells, metadata=metadata)


def _code_cells(cell: NotebookNode, plain: PlainMarkdown) -> Iterator[NotebookNode]:
    folded = "hide-input" in cell.metadata.get("tags", [])
    yield new_code_cell(
        cell.source, metadata={"jupyter": {"source_hidden": True}} if folded else {}
    )
    if text := caption(cell):
        yield new_markdown_cell(f"**Figure.** {plain.convert(text).strip()}")


def _prose_cells(
    root: Path, text: str, prefix: str, plain: PlainMarkdown
) -> list[NotebookNode]:
    cells, pending = [], ""
    for part in split_fences(text):
        if isinstance(part, str) or part.name not in ("quiz", "exercises"):
            pending += part if isinstance(part, str) else part.text
            continue
        cells.append(new_markdown_cell(plain.convert(pending).strip()))
        cells += _bank_cells(root, part, prefix, plain)
        pending = ""
    return [*cells, new_markdown_cell(plain.convert(pending).strip())]


def _bank_cells(
    root: Path, directive: Fence, prefix: str, plain: PlainMarkdown
) -> Iterator[NotebookNode]:
    if directive.name == "quiz":
        yield new_code_cell(
            f'from coursekit import quiz\n\nquiz("{directive.argument}")'
        )
        return
    yield new_code_cell("from coursekit import check")
    hidden = hidden_solutions(root)
    for number, exercise_id in enumerate(directive.body.split(), 1):
        exercise = find_exercise(root, exercise_id)
        yield from exercise_cells(exercise, f"{prefix}{number}", plain)
        folds = help_markup(exercise, with_solution=exercise_id not in hidden)
        yield new_markdown_cell(plain.convert(folds).strip())


def exercise_cells(
    exercise: Exercise, number: str, plain: PlainMarkdown
) -> list[NotebookNode]:
    """The statement of an exercise, and the cells in which to answer it."""
    statement = (
        f"### Exercise {number}: {exercise.title}\n\n{statement_markup(exercise)}"
    )
    cells = [new_markdown_cell(plain.convert(statement).strip())]
    if exercise.starter or exercise.kind == "experiment":
        cells.append(new_code_cell(starter_code(exercise)))
    if not exercise.is_checked:
        cells.append(new_markdown_cell("*Write your answer here.*"))
    return cells
