"""Turn a learner's function, `score(mean, pulls, t)`, into a policy: compiled if it can be."""

import inspect
import math
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

import cloudpickle
import numpy as np
from numba import float64, njit
from numpy.random import Generator

from .compiling import LEAN, guest
from .policies import Policy
from .scores import FORMULA, Formula, Grid, Leaders, offer, offer_all

Score = Callable[[float, int, int], float]


def _names_in(code: CodeType) -> list[str]:
    inner = [name for part in code.co_consts if inspect.iscode(part) for name in _names_in(part)]
    return sorted({*code.co_names, *inner})


def _rebuild(function: Any, wrap: Callable[[FunctionType], Any], attributes: list[Any]) -> Any:
    """Copy a function, and the helpers that it calls, with the values that they see right now.

    Numba freezes those values, so they all belong in the key under which compiled code is kept.
    That includes what is read from modules, as in `settings.c`, which goes into `attributes`.
    """
    function = getattr(function, "py_func", function)
    names = _names_in(function.__code__)
    if {"print", "random"} & set(names):
        raise TypeError("Numba would print from several threads, or draw its own random numbers.")

    def freeze(value: Any) -> Any:
        if isinstance(value, ModuleType):
            attributes.extend(vars(value)[name] for name in names if name in vars(value))
        is_helper = inspect.isfunction(getattr(value, "py_func", value))
        return _rebuild(value, wrap, attributes) if is_helper else value

    used = {
        name: freeze(function.__globals__[name]) for name in names if name in function.__globals__
    }
    cells = tuple(CellType(freeze(cell.cell_contents)) for cell in function.__closure__ or ())
    copy = FunctionType(function.__code__, used, None, function.__defaults__, cells)
    copy.__module__ = "__main__"  # makes cloudpickle store the function itself, not its name
    return wrap(copy)


@lru_cache(maxsize=64)
def _compile(snapshot: bytes) -> Formula | None:
    """Compile a pickled function into a formula for a whole block. None if Numba cannot."""

    def formula(
        means: Grid, pulls: Grid, _: Grid, t: float, limit: float, __: Generator, leaders: Leaders
    ) -> None:
        trusted = 0
        for arm in range(len(means)):
            for run in range(means.shape[1]):
                value = score(means[arm, run], pulls[arm, run], t)
                offer(leaders, arm, run, value)
                trusted += abs(value) <= limit  # never true of NaN
        if trusted < means.size:
            raise ArithmeticError

    with suppress(Exception):  # Numba's failures come in many types
        score = _rebuild(pickle.loads(snapshot)[0], guest, [])
        compiled: Formula = njit(FORMULA, locals={"value": float64}, **LEAN)(formula)
        return compiled  # not `by_address`, through which an error would be lost
    return None


class OwnPolicy(Policy):
    """A learner's function, as it stands at the moment of the call."""

    # The largest score to trust. Compiled code turns 1 / 0 into infinity, so Python must vouch
    # for the first infinity.
    setting = sys.float_info.max

    def __init__(self, function: Score) -> None:
        self.function, self.snapshot = function, b""
        with suppress(Exception):  # whatever cannot be copied runs in Python
            attributes: list[Any] = []
            copy = _rebuild(function, lambda helper: helper, attributes)
            self.snapshot = cloudpickle.dumps((copy, attributes))
        trials: set[str] = set()
        with suppress(Exception):  # a real error will show itself in play
            trials = {repr(function(0.5, 2, 100)) for _ in range(3)}
        if len(trials) > 1:
            raise ValueError(
                f"{self.name} gave different scores for the same mean, pulls and t. A function "
                "must be deterministic; for chance, use EpsilonGreedy or Thompson."
            )
        compiled = _compile(self.snapshot) is not None
        self.scores_per_call = 20_000 if compiled else 2_000
        if not compiled:
            print(f"{self.name} cannot be compiled, so it runs in Python: slower.", file=sys.stderr)

    @property
    def name(self) -> str:
        return getattr(self.function, "__name__", "your function").replace("<lambda>", "lambda")

    def formula(self) -> Formula:
        return _compile(self.snapshot) or self.python_formula

    def python_formula(
        self, means: Grid, pulls: Grid, _: Grid, t: float, __: float, rng: object, leaders: Leaders
    ) -> None:
        scores = np.empty_like(means)
        for cell, (mean, count) in enumerate(zip(means.flat, pulls.flat, strict=True)):
            value = self.function(float(mean), int(count), int(t))
            if not isinstance(value, (int, float, np.number, np.bool_)) or math.isnan(value):
                raise ValueError(
                    f"{self.name}(mean={mean:g}, pulls={count:g}, t={t:g}) returned {value!r}. "
                    "A score must be a number, and not NaN."
                )
            scores.flat[cell] = value
        offer_all(scores, leaders)


def as_policy(policy: Policy | Score) -> Policy:
    if isinstance(policy, Policy):
        return policy
    if isinstance(policy, type):
        raise ValueError(f"Add brackets to make the policy: {policy.__name__}().")
    try:
        inspect.signature(policy).bind(0.5, 1, 3)
    except TypeError:
        raise ValueError(
            f"A policy is one such as UCB1(), or a function of (mean, pulls, t), not {policy!r}."
        ) from None
    return OwnPolicy(policy)
