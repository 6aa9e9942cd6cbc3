"""A student's cells, and the exercise to which each part of them seems to belong."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from coursekit.grading.answers import variables
from coursekit.grading.answers.own_modules import own_modules
from coursekit.grading.answers.parsing import Broken, parse_cell
from coursekit.grading.assignment import Question
from coursekit.grading.submissions.cells import Cell

CLOSING_HEADING = "Handing in"
IMPORTS = ast.Import | ast.ImportFrom
BROKEN_BINDING = re.compile(r"\s*(?:(?:def|class)\s+(\w+)|(\w+)\s*=(?!=))")


@dataclass(eq=False)
class Statement:
    """One top-level statement."""

    source: str
    node: ast.stmt | None  # None if it has a syntax error
    cell: int
    binds: set[str]
    reads: set[str] = field(default_factory=set)
    calls: set[str] = field(default_factory=set)
    changes: set[str] = field(default_factory=set)
    owner: str = ""  # an exercise's id
    is_sure: bool = False  # of the owner, because a call of `check` follows
    is_starter: bool = False
    is_borrowed: bool = False  # an import, and not from the student's own module
    place: int = 0


def owners(cells: list[Cell], questions: list[Question]) -> list[str]:
    """The exercise of each cell, going by its metadata or else by the heading above it."""
    ids = {question.id for question in questions}
    titles = {question.title: question.id for question in questions}
    titles[CLOSING_HEADING] = ""
    found, current = [], ""
    for cell in cells:
        if not cell.is_code:
            for title in re.findall(r"(?m)^#+ (?:Exercise \d+: )?(.*)", cell.source):
                current = titles.get(title.strip(), current)
        found.append(cell.exercise if cell.exercise in ids else current)
    return found


def written_cells(
    cells: list[Cell], questions: list[Question]
) -> dict[str, list[Cell]]:
    """The cells that the student wrote or changed, by exercise. Strays are under ``""``."""
    given = {tuple(text.split()) for q in questions for _, text in q.cells}
    written: dict[str, list[Cell]] = {}
    for cell, owner in zip(cells, owners(cells, questions)):
        ours = cell.exercise == "-" or tuple(cell.source.split()) in given
        if cell.source.strip() and not ours:
            written.setdefault(owner, []).append(cell)
    return written


def program(cells: list[Cell], questions: list[Question]) -> list[Statement]:
    """All the statements, after a copy of each starter that stands in for deleted cells.

    Untouched starter cells are left out, so that none replaces the student's own work.
    """
    checked = {question.id: question for question in questions if question.answer}
    statements: list[Statement] = []
    for number, question in enumerate(questions, 1):
        for statement in _statements(question.starter, -number):
            statement.owner, statement.is_sure = question.id, True
            statements.append(statement)
    starters = {statement.source for statement in statements}
    renamed: list[Statement] = []
    for number, (cell, owner) in enumerate(zip(cells, owners(cells, questions))):
        found = list(_statements(cell.source, number)) if cell.is_code else []
        is_sure = False
        for statement in reversed(found):
            if call := _check_call(statement, checked):
                owner, is_sure = call[0].id, True
                renamed += _renaming(statement, *call)
            statement.owner, statement.is_sure = owner, is_sure
        if any(_is_own(statement, starters) for statement in found):
            statements += found
        else:
            statements += [each for each in found if each.source not in starters]
    defined = set().union(*(s.binds for s in statements if s.source not in starters))
    statements += [statement for statement in renamed if not statement.binds & defined]
    _annotate(statements, starters)
    return statements


def _annotate(statements: list[Statement], starters: set[str]) -> None:
    """Fill in what can be known of a statement only from the whole program."""
    nodes = [statement.node for statement in statements]
    functions = {node.name: node for node in nodes if isinstance(node, ast.FunctionDef)}
    modules = own_modules(nodes)
    for place, statement in enumerate(statements):
        node = statement.node
        statement.place = place
        statement.is_starter = statement.source in starters or _is_stub(node)
        if isinstance(node, ast.ImportFrom) and node.module in modules:
            if "*" in statement.binds:
                inside = _statements(modules[node.module], statement.cell)
                statement.binds = set().union(*(each.binds for each in inside))
        elif isinstance(node, IMPORTS):
            statement.is_borrowed = True
        elif node:
            binds, changes = variables.effects(node, functions)
            statement.binds |= binds
            statement.changes = changes | variables.changed(node, {*functions})
            statement.calls = variables.called(node)


def _statements(source: str, cell: int) -> Iterator[Statement]:
    for node in parse_cell(source):
        if isinstance(node, Broken):
            binding = BROKEN_BINDING.match(node.source)
            binds = {binding[1] or binding[2]} if binding else set()
            yield Statement(node.source, None, cell, binds)
            continue
        binds = variables.bound(node)
        try:
            yield Statement(ast.unparse(node), node, cell, binds, variables.read(node))
        except (RecursionError, ValueError):  # nested too deeply, or a number too long
            yield Statement("raise RecursionError('too long')", None, cell, binds)


def _is_own(statement: Statement, starters: set[str]) -> bool:
    """Whether this makes its cell more than an untouched starter with a call or two added."""
    node = statement.node
    if statement.source in starters or isinstance(node, IMPORTS):
        return False
    return bool(statement.binds or node and variables.changed(node, set()))


def _is_stub(node: ast.stmt | None) -> bool:
    match node:
        case ast.FunctionDef(body=body):
            return all(map(_is_placeholder, body))
        case ast.Assign(value=ast.Constant(value)):
            return value is Ellipsis
    return False


def _is_placeholder(line: ast.stmt) -> bool:
    match line:
        case ast.Pass() | ast.Expr(ast.Constant()):
            return True
    return ast.unparse(line).startswith("raise NotImplementedError")


def _check_call(
    statement: Statement, checked: dict[str, Question]
) -> tuple[Question, ast.expr] | None:
    match statement.node:
        case ast.Expr(
            ast.Call(ast.Name("check"), [ast.Constant(str(name)), answer, *_])
        ):
            return (checked[name], answer) if name in checked else None
    return None


def _renaming(call: Statement, question: Question, answer: ast.expr) -> list[Statement]:
    """For an answer that is passed to `check` under another name, or written in the call."""
    if (source := ast.unparse(answer)) == question.answer:
        return []
    (statement,) = _statements(f"{question.answer} = {source}", call.cell)
    statement.owner, statement.is_sure = question.id, True
    return [statement]
