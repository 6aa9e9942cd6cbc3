"""Running the statements behind one answer, and calling it on the hidden inputs."""

import builtins
import linecache
import site
import sys
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any

import coursekit
from coursekit.bank.attempt import attempt, misuse
from coursekit.grading.running.inside.plain_data import decode, encode_outcomes
from coursekit.grading.running.inside.watching import WATCHER, Watcher


def answer(task: dict[str, Any]) -> dict[str, Any]:
    """What the task's code gives, the errors on the way, and the forbidden functions used."""
    watcher = Watcher()
    names = _notebook_names(watcher)
    sys.meta_path.append(OwnModules(task.get("modules", {}), watcher))
    reply: dict[str, Any] = {"errors": _run(task["statements"], names, watcher)}
    name, inputs = task["answer"], decode(task["inputs"])
    if name not in names:
        reply["failure"] = f"`{name}` was never defined."
    elif complaint := misuse(name, names[name], inputs is not None):
        reply["failure"] = complaint
    else:
        try:
            outcomes = attempt(watcher.see(names[name]), inputs)
            reply["outcomes"] = encode_outcomes(outcomes)
        except TypeError as error:
            reply["failure"] = f"The result cannot be marked: {error}."
    return reply | {"forbidden": watcher.used(task["forbidden"])}


class OwnModules(MetaPathFinder, Loader):
    """Imports what the notebook wrote with ``%%writefile``, watched like the rest of it."""

    def __init__(self, sources: dict[str, str], watcher: Watcher) -> None:
        self.sources, self.watcher = sources, watcher

    def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in self.sources else None

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        self.watcher.own_modules.append(name)
        code = _compiled(self.sources[name].strip(), f"{name}.py", self.watcher)
        exec(code, vars(module))


def _compiled(source: str, file: str, watcher: Watcher) -> CodeType:
    """Watched code whose lines can be quoted in an error."""
    linecache.cache[file] = (len(source), None, source.splitlines(True), file)
    return watcher.compile(source, file)


def _notebook_names(watcher: Watcher) -> dict[str, Any]:
    """A fresh main module, in which what belongs to a live notebook does nothing."""

    def nothing(*args: Any, **kwargs: Any) -> None:
        return None

    site.setquit()
    vars(coursekit).update(check=nothing, quiz=nothing)
    vars(builtins).update(check=nothing, display=nothing, breakpoint=nothing)
    vars(builtins).update({"input": lambda prompt="": "", WATCHER: watcher})
    sys.modules["__main__"] = ModuleType("__main__")
    return vars(sys.modules["__main__"])


def _run(statements: list[str], names: dict[str, Any], watcher: Watcher) -> list[str]:
    """Run each statement. One that lacks a name is tried again: cells may be out of order."""
    pending, errors = list(enumerate(statements)), {}
    while pending:
        waiting = []
        for number, source in pending:
            errors[number] = ""
            try:
                exec(_compiled(source, f"statement-{number}", watcher), names)
            except BaseException as error:
                line = getattr(error, "text", None) or source.partition("\n")[0]
                reason = error.msg if isinstance(error, SyntaxError) else error
                kind = type(error).__name__
                errors[number] = f"`{line.strip()}` raised {kind}: {reason}"
                if isinstance(error, NameError):
                    waiting.append((number, source))
        pending = waiting if len(waiting) < len(pending) else []
    return [error[:400] for error in errors.values() if error][:3]
