"""Finds the short wins of a game's levels, in the cheapest way that works for that game."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pcg._games.vgdl.level_text import LevelText, game_of, tables_for
from pcg._kernels.bits import Integers
from pcg._levels.example import Example
from pcg._levels.planner import Apart, Breadth, Kinds
from pcg._levels.playtest import Attempt, Playtest
from pcg._levels.roles import Roles

_BREADTHS = {
    "quick": Breadth(1, Apart.HISTORY),
    "patient": Breadth(6, Apart.TIME),
    "wide": Breadth(60, Apart.LAYOUT),
}
TESTERS = ("auto", *_BREADTHS, "agent")

_ENOUGH = 0.6  # of the levels, or else of the most wins, for a cheaper way to be taken
_MIN_PATIENCE = 120
_SETUP_SECONDS = 0.0014
_MAX_KEPT = 100_000


class Route(NamedTuple):
    """A way through a level that has been calmed: its wandering characters are left out.

    Luck can put such a character in the way, so the length of a real win is not the level's own.
    """

    win: Integers  # the actions, or none if it was not won
    cells: Integers  # the avatar's, at each tick
    progress: float


class Tester:
    """Tests levels like `example`. `learn` chooses between the planner and the strong agent."""

    def __init__(self, rules: str, roles: Roles, example: Example, ticks: int, seed: int) -> None:
        self._rules, self._roles, self._ticks, self.seed = rules, roles, ticks, seed
        numbers, counted = tables_for(rules).numbers, roles.items_besides(example.terrain)
        self._kinds = Kinds(
            *(np.array(sorted(numbers[n] for n in c), np.int64) for c in (counted, roles.goals))
        )
        wanderers = roles.wanderers.difference(example.terrain)
        self._calming = {ord(m): example.terrain[example.terrain_under(m)] for m in wanderers}
        self._routes: dict[tuple[str, int], Route] = {}
        self.name = "agent"
        self.patience, self.seconds = _MIN_PATIENCE, 0.0  # the latter by a model of time

    def learn(self, choice: str, layouts: Sequence[str]) -> None:
        """Take the first way, among those that `choice` allows, to win enough of these levels."""
        calmings = [self._calming, {}] if self._calming else [{}]
        ways = [(n, c) for n in _BREADTHS if choice in ("auto", n) for c in calmings]
        wins = list[int]()
        for name, calming in ways if len(ways) > 1 else ():
            tests = (self.playtest(layout.translate(calming)) for layout in layouts)
            wins.append(sum(len(t.planned(self.seed, _BREADTHS[name]).win) > 0 for t in tests))
            if wins[-1] >= _ENOUGH * len(layouts):
                break
        if any(wins):
            best = next(n for n, won in enumerate(wins) if won >= _ENOUGH * max(wins))
            self.name, self._calming = ways[best]
        else:
            self.name, self._calming = "agent" if choice == "auto" else choice, {}

    @property
    def breadth(self) -> Breadth | None:
        """The planner's breadth, or None if the agent plays."""
        return _BREADTHS.get(self.name)

    def playtest(self, layout: str) -> Playtest:
        self.seconds += _SETUP_SECONDS
        game = game_of(LevelText(self._rules, layout))
        return Playtest(game, self._roles, self._kinds, self.patience)

    def route(self, layout: str, effort: int) -> Route:
        """The calmed level's route. An effort above 0 looks that much harder for a shorter one."""
        if (key := (layout.translate(self._calming), effort)) not in self._routes:
            if len(self._routes) >= _MAX_KEPT:
                self._routes.clear()
            first = self.route(layout, min(1, effort - 1)) if effort else None
            if first and not len(first.win):
                return first
            test = self.playtest(key[0])
            if first:
                win, progress = self._shortened(test, first.win, effort), first.progress
            else:
                win, progress = self._attempt(test)
            self._routes[key] = Route(win, test.replayer.route(win, self.seed), progress)
            self.seconds += test.seconds
        return self._routes[key]

    def real_win(self, layout: str, test: Playtest, effort: int) -> Integers:
        """A short win of the level as it is, with its wanderers, or no actions if none is found."""
        route = self.route(layout, effort)
        if len(cells := test.replayer.route(route.win, self.seed)):
            return route.win[: len(cells) - 1]
        win = self._attempt(test).win
        win = win if len(win) else test.planned(self.seed, _BREADTHS["patient"]).win
        return self._shortened(test, win, effort) if len(win) > len(route.win) else win

    def _attempt(self, test: Playtest) -> Attempt:
        if self.breadth:
            return test.planned(self.seed, self.breadth)
        return test.played(self.seed, self._ticks)

    def _shortened(self, test: Playtest, win: Integers, effort: int) -> Integers:
        breadths = [Breadth(20 + 4 * effort, Apart.HISTORY)]
        if effort > 1 or self.name != "quick":
            breadths += [Breadth(2 * effort, Apart.TIME)] * test.has_movers
            breadths.append(Breadth(min(250, 60 * effort), Apart.LAYOUT))
        win = test.shortened(win, self.seed, (b for b in breadths if b != self.breadth))
        return test.straightened(win, self.seed) if effort > 1 or not self.breadth else win
