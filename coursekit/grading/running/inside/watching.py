"""Noticing which library functions a student's code calls.

Objects are compared, not names, so it makes no difference how one was imported.
"""

import __future__

import ast
import pkgutil
import sys
from contextlib import suppress
from types import BuiltinFunctionType, MethodType, ModuleType
from typing import Any

WATCHER = "__watcher__"
MAX_REMEMBERED = 20_000
LAZY_HINTS = __future__.annotations.compiler_flag  # a type hint cannot cost marks


class Watcher:
    """Compiles code so that whatever it calls, or passes to a call, is remembered."""

    def __init__(self) -> None:
        self.seen: dict[int, Any] = {}
        self.own_modules = ["__main__"]

    def compile(self, source: Any, name: str = "<string>", mode: str = "exec") -> Any:
        if not isinstance(source, str):
            return source
        tree = _Watched().visit(ast.parse(source.strip(), name, mode))
        return compile(ast.fix_missing_locations(tree), name, mode, LAZY_HINTS)

    def see(self, value: Any) -> Any:
        if callable(value) and id(value) not in self.seen:
            function = _unbound(value)
            matters = not self._is_own(function) or isinstance(function, type)
            if matters and len(self.seen) < MAX_REMEMBERED:
                self.seen[id(function)] = function
        return value

    def used(self, forbidden: list[str]) -> list[str]:
        """Those of the ``forbidden`` modules, classes and functions that were called."""
        seen = list(self.seen.values())
        own = [each for each in seen if self._is_own(each)]
        seen += [base for cls in own for base in getattr(cls, "__bases__", ())]
        used = []
        for name in forbidden:
            if name.partition(".")[0] in sys.modules:
                with suppress(ImportError, AttributeError):  # gone from the library
                    target = _unbound(pkgutil.resolve_name(name))
                    if any(_is_part_of(function, target) for function in seen):
                        used.append(name)
        return used

    def _is_own(self, function: Any) -> bool:
        return getattr(function, "__module__", None) in self.own_modules


def _unbound(function: Any) -> Any:
    """A method without its object, which would otherwise be kept in memory."""
    if isinstance(function, MethodType):
        return function.__func__
    if isinstance(function, BuiltinFunctionType):
        owner = function.__self__
        if type(owner).__name__ == "ufunc":  # as in np.logaddexp.reduce
            return owner
        if not isinstance(owner, ModuleType | None):
            return getattr(type(owner), function.__name__, function)
    return function


def _is_part_of(function: Any, target: Any) -> bool:
    if not isinstance(target, ModuleType):
        return function is target
    home = getattr(function, "__module__", None)
    if f"{home}.".startswith(f"{target.__name__}."):
        return True
    name = str(getattr(function, "__name__", ""))
    exported = home is None or name in getattr(target, "__all__", ())
    return exported and vars(target).get(name) is function


class _Watched(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.Call:
        self.generic_visit(node)
        runs_text = getattr(node.func, "id", "")
        if runs_text in ("eval", "exec") and node.args:
            place, mode = ast.Constant("<string>"), ast.Constant(runs_text)
            node.args[0] = _through("compile", node.args[0], place, mode)
        node.func = _through("see", node.func)
        node.args = [
            part if isinstance(part, ast.Starred) else _through("see", part)
            for part in node.args
        ]
        for keyword in node.keywords:
            keyword.value = _through("see", keyword.value)
        return node


def _through(method: str, *arguments: ast.expr) -> ast.expr:
    function = ast.Attribute(ast.Name(WATCHER, ast.Load()), method, ast.Load())
    return ast.copy_location(ast.Call(function, list(arguments), []), arguments[0])
