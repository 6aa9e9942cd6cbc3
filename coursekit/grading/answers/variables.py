"""Which global names a statement binds, reads and changes."""

import ast
import re
from collections.abc import Iterator

FUNCTIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
COMPREHENSIONS = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
SCOPES = FUNCTIONS | COMPREHENSIONS | ast.ClassDef
# Library functions that change their first argument.
IN_PLACE = ("shuffle", "fill_diagonal", "copyto", "put", "place", "at", "heappush")


def bound(node: ast.AST) -> set[str]:
    names = set()
    for part in _same_scope(node):
        match part:
            case (
                ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.ClassDef(name)
            ):
                names.add(name)
            case ast.alias(name, alias):
                names.add(alias or name.partition(".")[0])
    return names


def read(node: ast.AST) -> set[str]:
    names = set()
    for part in _same_scope(node):
        match part:
            case ast.Name(name, ast.Load()) | ast.AugAssign(ast.Name(name)):
                names.add(name)
            case ast.Call(ast.Name("eval" | "exec"), [ast.Constant(str(text)), *_]):
                names.update(re.findall(r"\w+", text))
            case _ if isinstance(part, SCOPES):
                names |= _free(part)
    return names


def changed(node: ast.AST, own_functions: set[str]) -> set[str]:
    """The names whose objects may be altered, as by ``x[0] = 1`` or ``x.append(1)``."""
    targets: list[ast.expr] = []
    for part in _same_scope(node):
        match part:
            case (
                ast.Subscript(ctx=ast.Store() | ast.Del())
                | ast.Attribute(ctx=ast.Store())
            ):
                targets.append(part)
            case ast.Expr(ast.Call(ast.Attribute(owner, method), arguments)):
                targets += arguments[:1] if method in IN_PLACE else [owner]
            case ast.Expr(ast.Call(ast.Name(name), arguments)) if name in own_functions:
                targets += arguments
            case ast.keyword("out", value):
                targets.append(value)
    return {name for target in targets if (name := _root(target))}


def called(node: ast.AST) -> set[str]:
    calls = (part.func for part in ast.walk(node) if isinstance(part, ast.Call))
    return {function.id for function in calls if isinstance(function, ast.Name)}


def effects(
    node: ast.AST, functions: dict[str, ast.FunctionDef]
) -> tuple[set[str], set[str]]:
    """The globals that are bound, and those changed, by calls such as ``fill_table()``.

    A function that returns a value is left out: to call it is to test it.
    """
    binds: set[str] = set()
    changes: set[str] = set()
    for part in _same_scope(node):
        match part:
            case ast.Expr(ast.Call(ast.Name(name))) if name in functions:
                body = ast.Module(functions[name].body, [])
                lines = list(_same_scope(body))
                if not any(isinstance(s, ast.Return) and s.value for s in lines):
                    binds |= bound(body) & _free(functions[name])
                    changes |= changed(body, set()) & _free(functions[name])
    return binds, changes


def _root(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _same_scope(node: ast.AST) -> Iterator[ast.AST]:
    """``node`` and all below it, without entering a function, class or comprehension."""
    pending = [node]
    while pending:
        yield (part := pending.pop())
        if not isinstance(part, SCOPES):
            pending += ast.iter_child_nodes(part)


def _free(scope: ast.AST) -> set[str]:
    """The names that a function, class or comprehension takes from outside."""
    children = list(ast.iter_child_nodes(scope))
    reads = set().union(*map(read, children))
    if isinstance(scope, ast.ClassDef):  # its names are not visible to its methods
        return reads
    local = set().union(*map(bound, children))
    if isinstance(scope, COMPREHENSIONS):
        return (reads - local) | read(scope.generators[0].iter)
    assert isinstance(scope, FUNCTIONS)
    local |= {part.arg for part in ast.walk(scope.args) if isinstance(part, ast.arg)}
    shared = [part.names for part in ast.walk(scope) if isinstance(part, ast.Global)]
    return (reads - local).union(read(scope.args), *shared)
