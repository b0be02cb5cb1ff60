"""Selection formulas, each judged by how well MCTS plays a video game with it."""

import textwrap
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from bitarray import bitarray

from pcg._base.errors import one_of, whole_number
from pcg._base.options import option
from pcg._drawing.canvas import Drawing, Text
from pcg._formulas.machine import TREE_VARIABLES, VARIABLES
from pcg._formulas.syntax import formula_space, simplified, text_of
from pcg._games.vgdl.files import find_game, warn_once
from pcg._search.adapters.domain import python_fitness
from pcg._search.domain import Domain, Fitness
from pcg._search.spaces.space import Expression

if TYPE_CHECKING:
    from pcg._games.vgdl.level_text import LevelText

_VARIABLES = {"all": VARIABLES, "tree": TREE_VARIABLES}
_LINE_LENGTH = 24


@dataclass(kw_only=True)
class Formulas(Domain):
    """Selection rules for MCTS. Raw fitness is 1000 x win ratio + mean score in a video game."""

    is_costly = True
    ffes_per_result = 100

    game: str = option("missilecommand", "a built-in video game, or a VGDL file")
    level: str = option("0", "a number or a file")
    episodes: int = option(10, "that each formula plays")
    iterations: int = option(50, "a move")
    variables: str = option("all", "or tree, to leave out the agent's")
    nodes: int = option(31, "the most symbols in a formula")
    seed: int = option(0, "of the episodes, which are the same for every formula")

    def __post_init__(self) -> None:
        whole_number("episodes", self.episodes, 1, 100_000)
        whole_number("iterations", self.iterations, 1, 10**7)
        variables = _VARIABLES[one_of("set of variables", self.variables, _VARIABLES)]
        self.space = formula_space(variables, whole_number("nodes", self.nodes, 9, 63))
        self._raw_fitnesses: dict[str, float] = {}

    def fitness(self) -> Fitness:
        from pcg._experiments.playing.episodes import prepare_agent
        from pcg._experiments.playing.formula_fitness import agent_for

        prepare_agent(agent_for("mean", 1), self._level_text)
        return python_fitness(self._evaluate, self.space)

    def raw_fitness(self, quality: float) -> float:
        from pcg._experiments.playing.formula_fitness import unsquashed

        return unsquashed(quality)

    def text(self, genome: bitarray) -> str:
        return text_of(simplified(self.space.decode(genome)))

    def canonical(self, genome: bitarray) -> str:
        return self.text(genome)

    def content(self, genome: bitarray) -> str:
        return self.text(genome)

    def draw(self, genome: bitarray) -> Drawing:
        lines = textwrap.wrap(self.text(genome), _LINE_LENGTH)
        texts = (Text(1, 2 + 1.4 * i, line, 1, "mono") for i, line in enumerate(lines))
        return Drawing(2 + 0.61 * _LINE_LENGTH, max(8, 2 + 1.4 * len(lines)), list(texts))

    @cached_property
    def _level_text(self) -> "LevelText":
        from pcg._games.vgdl.level_text import level_text_of

        warn_once(find_game(self.game), self.level)
        return level_text_of(find_game(self.game), self.level, warns=False)

    def _evaluate(self, tree: Expression) -> tuple[float, float]:
        from pcg._experiments.playing.episodes import play_episodes
        from pcg._experiments.playing.formula_fitness import (
            agent_for,
            episode_seeds,
            raw_fitness,
            squashed,
        )

        if (formula := text_of(simplified(tree))) not in self._raw_fitnesses:
            seeds = episode_seeds(self.seed, "search", self.episodes)
            outcomes = play_episodes(self._level_text, agent_for(formula, self.iterations), seeds)
            self._raw_fitnesses[formula] = raw_fitness(outcomes)
        return 1.0, squashed(self._raw_fitnesses[formula])
