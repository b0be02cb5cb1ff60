"""Games and searches done the slow, obvious way, with no code of the product."""

from functools import cache


class NaiveConnect4:
    def start(self):
        return ""

    def moves(self, state):
        return [] if lines_of(state) else [c for c in range(1, 8) if state.count(str(c)) < 6]

    def play(self, state, move):
        return f"{state}{move}"

    def mover(self, state):
        return len(state) % 2

    def winner(self, state):
        return (len(state) - 1) % 2 if lines_of(state) else None


@cache
def lines_of(position):
    """The cells of the last mover's fours."""
    own = {
        (int(column), position[: i + 1].count(column))
        for i, column in enumerate(position)
        if (len(position) - i) % 2
    }
    steps = ((1, 0), (0, 1), (1, 1), (1, -1))
    fours = ({(x + i * dx, y + i * dy) for i in range(4)} for x, y in own for dx, dy in steps)
    return set().union(*(four for four in fours if four <= own))


def random_position(rng, discs):
    """One that is not over, reached without passing up a win."""
    game = NaiveConnect4()
    while True:
        position = ""
        while len(position) < discs:
            quiet = [m for m in game.moves(position) if not lines_of(f"{position}{m}")]
            if not quiet:
                break
            position += str(rng.choice(quiet))
        else:
            return position


def exact_value(game, state, player, known=None):
    """1, 0 or -1 for `player`, with best play."""
    known = {} if known is None else known
    if state not in known:
        if moves := game.moves(state):
            values = [exact_value(game, game.play(state, m), player, known) for m in moves]
            known[state] = max(values) if game.mover(state) == player else min(values)
        else:
            known[state] = {None: 0, player: 1}.get(game.winner(state), -1)
    return known[state]


class Maze:
    """A random game with transpositions, draws, estimates and players who move twice running."""

    def __init__(self, seed=0, length=7):
        self.seed, self.length = seed, length

    def _noise(self, state, what):
        return hash((self.seed, *state, what)) >> 8

    def start(self):
        return 0, 0

    def moves(self, state):
        is_over = state[0] == self.length or (state[0] > 1 and self._noise(state, 0) % 7 == 0)
        return [] if is_over else ["a", "b", "c", "d"][: 2 + self._noise(state, 1) % 3]

    def play(self, state, move):
        return state[0] + 1, self._noise(state, ord(move)) % 9

    def mover(self, state):
        return self._noise(state, 2) % 2

    def winner(self, state):
        return [0, 1, None][self._noise(state, 3) % 3]

    def estimate(self, state):
        return (self._noise(state, 4) % 101 - 50) / 100


class Pig:
    """Roll on or stop. A roll adds 1 to 5, but one in six loses all. The best stop is at 15."""

    players = 1

    def start(self):
        return 0, False

    def moves(self, state):
        return [] if state[1] else ["roll", "stop"]

    def play(self, state, move, rng):
        if move == "stop":
            return state[0], True
        die = rng.randrange(6)
        return (state[0] + die, False) if die else (0, True)

    def winner(self, state):
        return None

    def score(self, state):
        return state[0]
