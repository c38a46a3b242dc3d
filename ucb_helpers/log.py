"""A log: recorded rewards by arm, however the file laid them out."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .arguments import check_arm_count, check_memory, number, probability
from .display import Result
from .intervals import robbins_interval
from .loop import Draw, Payouts
from .scores import Grid, Integers

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Policies get rewards as whole numbers of steps, so that sums are exact and a tie in reais is
# still a tie in centavos. 720720 divides by 1 to 16, which makes rating scales exact too.
STEPS = 720_720_000.0


class Log(Result):
    """Recorded rewards, from `load_log`, `load_retailers` or a bandit's `sample`.

    Attributes:
        labels: The arms' labels.
        layout: "long", "wide" or "totals".
        reward_range: The rewards that policies see as 0 and as 1.

    >>> log = ucb.load_retailers()
    >>> len(log), log.layout, log.reward_range
    (50000, 'long', (0.0, 1.0))
    """

    bounded = True

    def __init__(
        self,
        labels: pd.Index,
        arms: Integers,
        rewards: ArrayLike,
        *,
        layout: Literal["long", "wide", "totals"],
        trials: Grid | None = None,
        reward_range: Sequence[float] | None = None,
        notes: Sequence[str] = (),
    ) -> None:
        check_arm_count(len(labels))
        self.labels, self.layout, self.notes = labels.rename("arm"), layout, list(notes)
        # One entry a record; for totals, one a row, with its successes as the reward.
        self.arms, self.rewards, self.trials = arms, np.asarray(rewards, float), trials
        self.records = np.bincount(arms, trials, len(labels)).astype(np.int64)
        self.means = np.bincount(arms, self.rewards, len(labels)) / self.records

        if trials is None:
            least, most = float(self.rewards.min()), float(self.rewards.max())
            zero_or_one = bool(((self.rewards == 0) | (self.rewards == 1)).all())
        else:
            least, most = float((self.means == 1).all()), float(self.means.any())
            zero_or_one = True
        self.range_is_known = reward_range is not None or (zero_or_one and least < most)
        self.reward_range = (0.0, 1.0) if zero_or_one else (least, most)
        if reward_range is not None:
            self.reward_range = _checked_range(reward_range, least, most)
        if trials is not None and self.reward_range != (0, 1):
            raise ValueError("Totals count successes, so their range is 0 to 1. Drop reward_range.")

    def __len__(self) -> int:
        return int(self.records.sum())

    def to_frame(self) -> pd.DataFrame:
        """Return the data: a column an arm if wide, else `arm` and `reward` (and `trials`).

        >>> list(ucb.load_retailers().to_frame())
        ['arm', 'reward']
        """
        if self.layout == "wide":
            cells = self.rewards.reshape(-1, len(self.labels))
            return pd.DataFrame(cells, pd.RangeIndex(1, len(cells) + 1, name="round"), self.labels)
        frame = pd.DataFrame({"arm": self.labels[self.arms], "reward": self.rewards})
        return frame if self.trials is None else frame.assign(trials=self.trials.astype(np.int64))

    def summary(self, confidence: float = 0.95) -> pd.DataFrame:
        """Return each arm's `records` and `mean`, and the interval (`low`, `high`) of `decide`.

        An interval needs true bounds. Until `reward_range` gives them, `low` and `high` are NaN
        and a last column shows the range in use.

        >>> print(ucb.load_retailers().summary()["mean"].idxmax())
        6
        """
        alpha = (1 - probability("confidence", confidence)) / len(self.labels)
        table = pd.DataFrame({"records": self.records, "mean": self.means}, self.labels)
        least, most = self.reward_range
        if not self.range_is_known:
            in_use = f"{least:g} to {most:g}" if self.bounded else "unbounded"
            return table.assign(low=np.nan, high=np.nan, reward_range=in_use)
        totals = np.clip(self._scaled(self.means), 0, 1) * self.records
        low, high = robbins_interval(totals, self.records, alpha)
        return table.assign(low=self.in_own_units(low), high=self.in_own_units(high))

    def _scaled(self, rewards: Grid) -> Grid:
        least, most = self.reward_range
        return (rewards - least) / (most - least or 1)

    def in_own_units(self, scaled: Grid) -> Grid:
        least, most = self.reward_range
        return least + (most - least) * scaled

    def queues(self, rng: np.random.Generator) -> Grid:
        """Return the rewards one arm after another, in file order; totals are shuffled."""
        if self.trials is None:
            return self._in_file_order
        check_memory(8 * len(self), "Use simulate, which needs only the totals.")
        successes = np.rint(self.means * self.records)
        queues = [np.arange(n) < wins for n, wins in zip(self.records, successes, strict=True)]
        return np.concatenate([rng.permutation(queue) for queue in queues]).astype(float)

    @cached_property
    def _in_file_order(self) -> Grid:
        return self.rewards[np.argsort(self.arms.astype(np.int16), kind="stable")]

    @cached_property
    def _steps(self) -> Grid:
        return np.rint(self._scaled(self._in_file_order) * STEPS)

    def as_payouts(self, draw: Draw, queues: Grid) -> Payouts:
        """Describe the log to the loop, for one run."""
        steps = queues * STEPS if self.trials is not None else self._steps
        return Payouts(int(draw), *self._means_and_gaps, steps, self._starts, STEPS)

    @cached_property
    def _means_and_gaps(self) -> tuple[Grid, Grid]:
        means = self.means[:, None].copy()
        return self._scaled(means), means.max() - means

    @cached_property
    def _starts(self) -> Integers:
        return np.append(0, self.records.cumsum())

    @cached_property
    def _resampled(self) -> Payouts:
        payouts = self.as_payouts(Draw.RESAMPLE, np.empty(0))  # totals need no queues for this
        if np.isin(payouts.records, (0, STEPS)).all():  # the same as tossing a coin, and slower
            return Payouts(int(Draw.COIN), payouts.means, payouts.gaps)
        return payouts

    def payouts(self, runs: int, rng: np.random.Generator) -> dict[int, Payouts]:
        one = self._resampled
        means, gaps = one.means.repeat(runs, 1), one.gaps.repeat(runs, 1)
        return {1: one._replace(means=means, gaps=gaps, starts=one.starts.repeat(runs))}

    def _sentence(self) -> str:
        layout = {"long": "A long log", "wide": "A wide table", "totals": "Totals"}[self.layout]
        least, most = self.reward_range
        rewards = f"Rewards range from {least:g} to {most:g}"
        if not self.bounded:
            rewards = "Rewards are unbounded, so there are no intervals"
        elif not self.range_is_known:
            rewards += " as far as the log shows; intervals need the true reward_range"
        size = f"{layout}: {len(self):,} records of {len(self.labels):,} arms."
        return " ".join([size, *self.notes, f"{rewards}."])

    def _table(self) -> pd.DataFrame:
        return self.summary() if self.range_is_known else self.summary()[["records", "mean"]]

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw each arm's mean and interval."""
        from . import plots

        return plots.intervals(self.summary(), ax=ax)


def _checked_range(given: Sequence[float], least: float, most: float) -> tuple[float, float]:
    if np.shape(given) != (2,):
        raise ValueError(f"reward_range must be a pair such as (1, 10), not {given!r}.")
    low, high = (number("Each end of reward_range", end) for end in given)
    if low >= high:
        raise ValueError(f"reward_range must go from low to high, not from {low:g} to {high:g}.")
    if least < low or most > high:
        raise ValueError(
            f"The log holds a reward of {least if least < low else most:.10g}, outside "
            f"reward_range=({low:g}, {high:g}). Widen the range, or correct the record."
        )
    return low, high


def check_log(log: object) -> None:
    if not isinstance(log, Log):
        raise ValueError(
            f"Expected a log, not a {type(log).__name__}. Get one from load_log(file or table), "
            "or from a bandit's sample(rounds)."
        )
