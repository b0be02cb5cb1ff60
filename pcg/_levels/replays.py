"""Plays episodes that need no agent: by given, planned or random actions."""

from collections.abc import Iterator

import numpy as np

from pcg._games.vgdl.engine.records import LAST_TICK, SPARE_WORK, STATE, USUAL_WORK
from pcg._games.vgdl.engine.terminations import WON
from pcg._games.vgdl.engine.world import VideoGameWorld, load, save
from pcg._games.vgdl.game import VideoGame
from pcg._games.vgdl.vocabulary import ACTIONS, NIL
from pcg._games.world import PLAYING, Actions, advance, cell_of, outcome_of, random_action
from pcg._kernels.bits import Integers, Words
from pcg._kernels.jit import kernel
from pcg._kernels.random import generator
from pcg._levels.planner import Breadth, Kinds, Plan, plan_win

# The model of time: for each tick, each step of work in a tick, and each word of state copied.
_TICK_SECONDS, _WORK_SECONDS, _WORD_SECONDS = 0.25e-6, 0.0035e-6, 0.0002e-6
_SLIP_TICKS = 8
_SHORTENING_TICKS = 200_000
_SPANS = 1, 2, 3, 4, 6, 9, 14, 22  # in ticks, of the stretches that a shortcut may replace


class Replayer:
    def __init__(self, game: VideoGame) -> None:
        simulator = game._simulator(1)
        simulator.count_work_apart(SPARE_WORK)  # for all of its episodes together
        self._game, self._machine = game, simulator.world
        self._cells = np.zeros(LAST_TICK + 2, np.int64)
        self.ticks = self._words = 0  # played and copied so far

    @property
    def seconds(self) -> float:
        """The time spent so far, by a model and not a clock, so that a seed repeats a result."""
        work = SPARE_WORK + self.ticks * USUAL_WORK - int(self._machine.spare_work[0])
        return self.ticks * _TICK_SECONDS + work * _WORK_SECONDS + self._words * _WORD_SECONDS

    @property
    def is_overworked(self) -> bool:
        """Whether its episodes were cut short, so that their results mean nothing."""
        return bool(self._machine.spare_work[0] < 0)

    def idle_play_wins(self, seed: int) -> bool:
        return self._ticks_to_win(np.full(LAST_TICK + 1, NIL, np.int64), seed) > 0

    def survives_idle(self, seed: int, ticks: int) -> bool:
        self._ticks_to_win(np.full(ticks, NIL, np.int64), seed)
        return int(self._machine.states[0]["status"]["outcome"]) == PLAYING

    def random_play_wins(self, seed: int) -> bool:
        scratch = np.zeros(len(ACTIONS), np.int32)
        ticks, is_won = _rollout(self._machine, self._start(seed), scratch, generator(seed))
        self.ticks += ticks
        return is_won

    def plan(self, seed: int, kinds: Kinds, breadth: Breadth, longest: int) -> Plan:
        plan = plan_win(self._machine, self._start(seed), kinds, breadth, longest)
        self.ticks, self._words = self.ticks + plan.ticks, self._words + plan.words
        return plan

    def route(self, win: Integers, seed: int) -> Integers:
        """The avatar's cell at each tick of a win, or nothing if it does not win with this seed."""
        length = self._ticks_to_win(win, seed)
        return self._cells[: length + bool(length)].copy()

    def danger(self, win: Integers, seed: int, slips: int) -> float:
        """The share of slips that lose. A slip is a few random actions, from a tick of the win."""
        scratch, start = np.zeros(len(ACTIONS), np.int32), self._start(seed)
        saved = np.zeros(STATE.itemsize // 8, np.uint64)
        lost, ticks = _slip(self._machine, start, win, slips, saved, scratch, generator(seed))
        self.ticks += ticks
        return lost / (slips * len(win))

    def straightened(self, actions: Integers, seed: int) -> Integers:
        """The win without needless loops and detours, so that wandering adds no length."""
        before, stop = 0, self.ticks + _SHORTENING_TICKS
        while len(actions) != before and self.ticks < stop:
            before, actions = len(actions), self._with_shortcuts(actions, seed, stop)
        return actions

    def _with_shortcuts(self, actions: Integers, seed: int, stop: int) -> Integers:
        self._ticks_to_win(actions, seed)
        cells, at = self._cells.copy(), 0
        while at < len(actions) and self.ticks < stop:
            for end, steps in _shortcuts(cells[: len(actions) + 1], at, self._game._shape[1]):
                trial = np.concatenate([actions[:at], np.array(steps, np.int64), actions[end:]])
                if length := self._ticks_to_win(trial, seed):
                    actions, cells = trial[:length], self._cells.copy()
                    break
            else:
                at += 1
        return actions

    def _ticks_to_win(self, actions: Integers, seed: int) -> int:
        """The ticks that the actions take to win, or 0 if they do not win."""
        ticks, is_won = _replay(self._machine, self._start(seed), actions, self._cells)
        self.ticks += ticks
        return ticks * is_won

    def _start(self, seed: int) -> Words:
        return np.frombuffer(self._game._begin(seed), np.uint64)


def _shortcuts(cells: Integers, at: int, width: int) -> Iterator[tuple[int, list[int]]]:
    """Yield (end, steps) for walks of at most one turn that reach tick `end`'s cell sooner."""
    returns = at + 1 + np.flatnonzero(cells[at + 1 :] == cells[at])
    ends = {*returns[-2:].tolist(), *(min(at + span, len(cells) - 1) for span in _SPANS)}
    for end in sorted(ends, reverse=True):
        (y, x), (to_y, to_x) = divmod(int(cells[at]), width), divmod(int(cells[end]), width)
        across = [ACTIONS.index("LR"[to_x > x])] * abs(to_x - x)
        down = [ACTIONS.index("UD"[to_y > y])] * abs(to_y - y)
        if len(across) + len(down) < end - at:
            yield end, across + down
            if across and down:
                yield end, down + across


@kernel
def _replay(
    machine: VideoGameWorld, start: Words, actions: Integers, cells: Integers
) -> tuple[int, bool]:
    load(machine, 0, start)
    ticks = 0
    while ticks < len(actions) and outcome_of(machine, 0) == PLAYING:
        cells[ticks] = cell_of(machine, 0)
        advance(machine, 0, actions[ticks])
        ticks += 1
    cells[ticks] = cell_of(machine, 0)
    return ticks, outcome_of(machine, 0) == WON


@kernel
def _rollout(
    machine: VideoGameWorld, start: Words, scratch: Actions, rng: Words
) -> tuple[int, bool]:
    load(machine, 0, start)
    ticks = 0
    while outcome_of(machine, 0) == PLAYING:
        advance(machine, 0, random_action(machine, 0, scratch, rng))
        ticks += 1
    return ticks, outcome_of(machine, 0) == WON


@kernel
def _slip(
    machine: VideoGameWorld,
    start: Words,
    win: Integers,
    slips: int,
    saved: Words,
    scratch: Actions,
    rng: Words,
) -> tuple[int, int]:
    """Slip from before each action of the win. Returns the slips that lost, and the ticks spent."""
    lost, ticks = 0, len(win)
    load(machine, 0, start)
    for action in win:
        save(machine, 0, saved)
        for _ in range(slips):
            stop = ticks + _SLIP_TICKS
            while ticks < stop and outcome_of(machine, 0) == PLAYING:
                advance(machine, 0, random_action(machine, 0, scratch, rng))
                ticks += 1
            lost += outcome_of(machine, 0) != PLAYING and outcome_of(machine, 0) != WON
            load(machine, 0, saved)
        advance(machine, 0, action)
    return lost, ticks
