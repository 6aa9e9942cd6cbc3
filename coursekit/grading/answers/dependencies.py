"""Choosing the statements that one answer needs.

Nothing else is run for that exercise, so a fault elsewhere in the notebook cannot touch it,
and neither can a library call that the student made only to compare results.
"""

import ast
import builtins
from collections import defaultdict

from coursekit.grading.answers.statements import IMPORTS, Statement
from coursekit.grading.assignment import Question

MAX_STATEMENTS = 500  # at the top level, behind one answer
BUILTINS = set(vars(builtins))
DEFINITIONS = ast.FunctionDef | ast.ClassDef
SIMPLE = IMPORTS | DEFINITIONS | ast.Assign | ast.AnnAssign | ast.AugAssign


class Slicer:
    """The view of a student's program from one exercise."""

    def __init__(
        self, program: list[Statement], question: Question, questions: list[Question]
    ) -> None:
        self.question = question
        namesakes = {q.id for q in questions if q.answer == question.answer}
        self.rivals = namesakes - {question.id}
        self.binders: dict[str, list[Statement]] = defaultdict(list)
        self.changers: dict[str, list[Statement]] = defaultdict(list)
        for statement in program:
            for name in statement.binds:
                self.binders[name].append(statement)
            for name in statement.changes:
                self.changers[name].append(statement)

    def slices(self) -> list[list[Statement]]:
        """The code of the answer. There are several only where it is unclear which is meant."""
        return [self._slice(definition) for definition in self._definitions()]

    def _definitions(self) -> list[Statement]:
        wants_function = (self.question.stored_key or {}).get("inputs") is not None

        def rank(statement: Statement) -> tuple[int, ...]:
            fits = not wants_function or _makes_function(statement)
            # Importing a library's namesake, to compare results, does not replace the answer.
            written = not statement.is_borrowed
            mine = self._is_mine(statement)
            return _quality(statement), fits, written, mine, statement.place

        found = self.binders[self.question.answer]
        own = [each for each in found if each.owner == self.question.id]
        if not self.rivals:
            best = sorted(found, key=rank)[-1:]
            if not wants_function:  # a name like `results` is soon used again
                best += sorted((s for s in own if not s.is_starter), key=rank)[-1:]
            return list(dict.fromkeys(best))
        # Several exercises use this name, and a heading is only a guess at which is which.
        loose = [each for each in found if not each.is_sure and not each.is_starter]
        best = sorted(own, key=rank)[-1:] + loose[::-1][: len(self.rivals) + 1]
        return list(dict.fromkeys(best))

    def _slice(self, definition: Statement) -> list[Statement]:
        name = self.question.answer
        pending = [definition, *self._changes(name, definition, definition, later=True)]
        pending += [s for s in self.binders["*"] if s.place < definition.place]
        needed: set[Statement] = set()
        while pending and len(needed) < MAX_STATEMENTS:
            if (statement := pending.pop()) not in needed:
                needed.add(statement)
                pending += self._needs(statement)
        ordered = sorted(needed, key=lambda statement: statement.place)
        # A later `import *` may supply missing names, but not replace the student's own.
        known = BUILTINS.union(*(statement.binds for statement in needed))
        if all(statement.reads <= known for statement in needed):
            return ordered
        return [s for s in self.binders["*"] if s not in needed] + ordered

    def _needs(self, user: Statement) -> list[Statement]:
        is_lambda = isinstance(getattr(user.node, "value", None), ast.Lambda)
        later = is_lambda or isinstance(user.node, DEFINITIONS)
        # A loop or a branch may leave a name as it was, and so builds on the work beside it.
        revised = set() if isinstance(user.node, SIMPLE | None) else user.binds
        needs = []
        for name in user.reads | revised:
            if later and name in user.binds:
                continue
            source = self._source(name, user, later)
            if source and (name not in revised or self._builds_on(user, source)):
                needs += [source, *self._changes(name, source, user, later)]
        return needs

    def _source(self, name: str, user: Statement, later: bool) -> Statement | None:
        """The statement that gives ``name`` its value, now or, in a function, ``later``."""

        def rank(statement: Statement) -> tuple[int, ...]:
            before, mine = statement.place < user.place, self._is_mine(statement)
            beside = statement.cell == user.cell
            if later:
                fits = name not in user.calls or _makes_function(statement)
                nearness = beside, mine, fits, mine or before
                return _quality(statement), *nearness, statement.place
            usable = _is_complete(statement) and statement.node is not None
            return usable, before and beside, before, mine, statement.place

        others = [each for each in self.binders[name] if each is not user]
        if name in user.binds:
            others = [each for each in others if each.place < user.place]
        if name in user.calls & BUILTINS:  # `sum = 0` elsewhere does not hide `sum()`
            others = [each for each in others if _makes_function(each)]
        # A starter's own definitions outrank a namesake that belongs to another exercise.
        if any(each.owner == self.question.id for each in others):
            near = [s for s in others if self._is_mine(s) or s.cell == user.cell]
            others = near if any(map(_is_complete, near)) else others
        return max(others, key=rank, default=None)

    def _changes(
        self, name: str, source: Statement, user: Statement, later: bool
    ) -> list[Statement]:
        """The statements that alter the object between ``source`` and its use."""
        if isinstance(source.node, IMPORTS):  # `import scipy.stats` adds to `scipy`
            prefix = f"import {name}."
            return [s for s in self.binders[name] if s.source.startswith(prefix)]
        if isinstance(source.node, DEFINITIONS):
            return [s for s in self.changers[name] if isinstance(s.node, ast.Assign)]
        rebound = [s.place for s in self.binders[name] if s.place > source.place]
        end = min(rebound + ([] if later else [user.place]), default=float("inf"))
        return [
            each
            for each in self.changers[name]
            if source.place < each.place < end
            and (each.cell in (source.cell, user.cell) or self._is_mine(each))
        ]

    def _builds_on(self, user: Statement, source: Statement) -> bool:
        if source.place > user.place:
            return False
        is_loop = isinstance(source.node, ast.For | ast.While)
        return source.cell == user.cell or self._is_mine(source) and not is_loop

    def _is_mine(self, statement: Statement) -> bool:
        return statement.owner in ("", self.question.id)


def _quality(statement: Statement) -> int:
    """The student's work beats a syntax error, which beats a leftover of the starter."""
    if isinstance(statement.node, IMPORTS):
        return 2
    return 0 if statement.is_starter else 1 if statement.node is None else 2


def _makes_function(statement: Statement) -> bool:
    """False for a name that is used again for a result, as in ``iou = iou(a, b)``."""
    match statement.node:
        case ast.Assign(value=ast.Lambda() | ast.Name() | ast.Attribute()):
            return True
        case ast.Assign(value=ast.Call(args=[ast.Name(wrapped), *_])):
            return wrapped in statement.binds
    return not isinstance(statement.node, ast.Assign | ast.AugAssign | ast.For)


def _is_complete(statement: Statement) -> bool:
    has_gap = "NotImplementedError" in statement.source or "..." in statement.source
    return not (statement.is_starter and has_gap)
