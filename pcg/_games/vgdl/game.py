"""A level of a video game, as a `Game`. A state is bytes, and includes its random generator."""

import logging
from functools import cache, cached_property
from random import Random
from typing import Any, NamedTuple

import numpy as np

from pcg._base.errors import InputError
from pcg._base.memory import untouched_zeros
from pcg._games.game import Game, Simulator
from pcg._games.vgdl.analysis import names_in
from pcg._games.vgdl.engine import records, world
from pcg._games.vgdl.engine.chance import generator_for
from pcg._games.vgdl.engine.effects import effect_kernel
from pcg._games.vgdl.engine.terminations import ABANDONED
from pcg._games.vgdl.engine.tick import populate, tick
from pcg._games.vgdl.engine.updates import update_kernel
from pcg._games.vgdl.level import Level
from pcg._games.vgdl.tables import Tables
from pcg._games.vgdl.vocabulary import ACTIONS
from pcg._games.world import PLAYING
from pcg._kernels.jit import address_of, compiled

MAX_FAULTS = 25  # GVGAI's limit

_STATE_WORDS = records.STATE.itemsize // 8


class Kernels(NamedTuple):
    tick: Any
    update: Any
    effect: Any
    populate: Any
    step: Any
    save: Any
    load: Any


@cache
def _kernels() -> Kernels:
    games, states = np.zeros(1, records.GAME), np.zeros(1, records.STATE)
    rows, packed = np.zeros((1, 3), np.int64), np.zeros(1, np.uint64)
    machine = world.VideoGameWorld(
        games, states, np.zeros((1, 1), np.uint64), np.zeros(1, np.int64)
    )
    game, state, sprite = games[0], states[0], states[0]["sprites"][0]
    return Kernels(
        compiled(tick, game, state, 0),
        compiled(update_kernel, game, state),
        compiled(effect_kernel, game, state, game["rules"][0], sprite, sprite),
        compiled(populate, games, states, rows, rows),
        compiled(world.step, machine, 0, packed),
        compiled(world.save, machine, 0, packed),
        compiled(world.load, machine, 0, np.frombuffer(bytes(8), np.uint64)),
    )


class VideoGame(Game):
    """One level of a VGDL game. It has a single working state, so each thread needs its own."""

    players = 1
    has_chance = True
    _branching = len(ACTIONS)
    _is_video = True
    _noun = "action"
    _joiner = ""

    def __init__(self, tables: Tables, level: Level) -> None:
        self._tables, self._level, self._description = tables, level, tables.description
        self._shape = level.height, level.width
        self._kinds = list(self._description.kinds.values())
        default_block = max(2, 800 // max(level.width, level.height))
        self._block = max(0, self._description.header["square_size"]) or default_block
        self._is_too_faulty = self._description.notes.logged + level.notes.logged > MAX_FAULTS
        self._record = self._tables_for_level()
        self._spare_work = np.array([records.SPARE_WORK], np.int64)  # shared with its simulators
        self._machine = self._blank_machine(1)
        self._packed = untouched_zeros(_STATE_WORDS, np.uint64)
        self._populate()
        length = _kernels().save(self._machine, 0, self._packed)
        self._loaded = self._start = self._packed[:length].tobytes()

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy is built afresh, as the records hold views and this process's addresses."""
        return VideoGame, (self._tables, self._level)

    def start(self, rng: Random) -> bytes:
        return self._begin(rng.getrandbits(48))

    def moves(self, state: bytes) -> list[str]:
        status = status_of(state)
        is_over = status["outcome"] != PLAYING
        return [] if is_over else list(self._kinds[status["avatar_kind"]].sprite_class.actions)

    def play(self, state: bytes, move: str, rng: Random | None = None) -> bytes:
        """The state after a simulated tick, whose draws come from `rng`, not the real game."""
        return self._step(self._seeded(state, (rng or Random()).getrandbits(48)), move, rng)

    def mover(self, state: bytes) -> int:
        return 0

    def winner(self, state: bytes) -> int | None:
        outcome = int(status_of(state)["outcome"])
        return None if outcome in (PLAYING, ABANDONED) else outcome

    def score(self, state: bytes) -> float:
        return int(status_of(state)["score"])

    def sprites(self, state: bytes) -> list[tuple[str, float, float]]:
        """Each live sprite's type, and the column and row of its top left corner."""
        live = self._live_sprites(state)
        names = (self._kinds[kind].name for kind in live["kind"].tolist())
        xs, ys = (live["x"] / self._block).tolist(), (live["y"] / self._block).tolist()
        return list(zip(names, xs, ys, strict=True))

    def text(self, state: bytes) -> str:
        rows = [[" "] * self._level.width for _ in range(self._level.height)]
        for name, x, y in self.sprites(state):
            if 0 <= round(x) < self._level.width and 0 <= round(y) < self._level.height:
                rows[round(y)][round(x)] = self._marks[name]
        status = status_of(state)
        return "\n".join([*map("".join, rows), f"Tick {status['tick']}, score {status['score']}"])

    def _begin(self, seed: int, chance: Random | None = None) -> bytes:
        self._renew_work()
        return self._seeded(self._start, seed)

    def _renew_work(self) -> None:
        self._spare_work[0] = records.SPARE_WORK

    def _overwork(self) -> str:
        return "so many sprites piled up that it took too much work" * int(self._spare_work[0] < 0)

    def _is_abandoned(self, state: bytes) -> bool:
        return bool(status_of(state)["is_overloaded"])

    def _step(self, state: bytes, move: str, chance: Random | None = None) -> bytes:
        if move not in tuple(ACTIONS):
            raise InputError(f"{move!r:.40} is not an action. Choose from: {' '.join(ACTIONS)}.")
        if status_of(state)["outcome"] != PLAYING:
            raise InputError("The game is over, so no action can be played.")
        self._view(state)
        length = _kernels().step(self._machine, ACTIONS.index(move), self._packed)
        self._loaded = self._packed[:length].tobytes()
        if status_of(self._loaded)["is_overloaded"]:
            logging.getLogger("pcg").warning(
                "Warning: too much happened in one tick, so the game ends with no winner."
            )
        return self._loaded

    def _options(self, state: bytes) -> list[str]:
        return [*moves, "N"] if (moves := self.moves(state)) else []

    def _names_in(self, position: str) -> list[str]:
        return [letter for letter in position if not letter.isspace() and letter != ","]

    def _simulator(self, slots: int) -> Simulator:
        machine = self._blank_machine(slots)
        start = records.offset_of(records.STATE, "sprites") // 8
        stop = start + (self._record["fixed_count"][0] + 1) * records.SPRITE.itemsize // 8
        machine.words[:, start:stop] = self._machine.words[0, start:stop]
        return _VideoGameSimulator(machine)

    def _view(self, state: bytes) -> Any:
        """The state as the engine's record, which is valid until another is viewed or played."""
        if state is not self._loaded:
            _kernels().load(self._machine, 0, np.frombuffer(state, np.uint64))
            self._loaded = state
        return self._machine.states[0]

    def _verdict(self, state: bytes) -> str:
        return {0: "win", 1: "lose", None: "none"}[self.winner(state)]

    def _avatar_place(self, state: bytes) -> tuple[float, float]:
        avatar = self._view(state)["sprites"][status_of(state)["avatar"]]
        return round(int(avatar["x"]) / self._block, 4), round(int(avatar["y"]) / self._block, 4)

    def _live_count(self, state: bytes) -> int:
        disabled = int(self._view(state)["rosters"]["disabled"].sum())
        return int(status_of(state)["sprite_count"]) - disabled

    @cached_property
    def _moving_kinds(self) -> np.ndarray:
        return np.flatnonzero([kind.name not in self._tables.inert for kind in self._kinds])

    def _live_sprites(self, state: bytes) -> np.ndarray:
        """The records of the live sprites, from the lowest drawing layer to the highest."""
        pool = self._view(state)["sprites"][1 : status_of(state)["pool_end"]]
        live: np.ndarray = pool[~pool["is_marked"] & ~pool["is_disabled"]]
        return live[np.argsort(self._layers[live["kind"]], kind="stable")]

    @cached_property
    def _layers(self) -> np.ndarray:
        return np.array([kind.line + 10**6 * kind.is_avatar for kind in self._kinds])

    @cached_property
    def _marks(self) -> dict[str, str]:
        """A character for each kind: that of the level files, if it has one."""
        mapping = self._description.mapping.items()
        own = {names[-1]: mark for mark, names in reversed(mapping) if names}
        return {k.name: "A" if k.is_avatar else own.get(k.name, "*") for k in self._kinds}

    def _seeded(self, state: bytes, seed: int) -> bytes:
        return np.int64(generator_for(seed)).tobytes() + state[8:]

    def _blank_machine(self, slots: int) -> world.VideoGameWorld:
        words = untouched_zeros(slots * _STATE_WORDS, np.uint64).reshape(slots, -1)
        states = words.reshape(-1).view(records.STATE)
        return world.VideoGameWorld(self._record, states, words, self._spare_work)

    def _tables_for_level(self) -> np.ndarray:
        record, level, margins = self._tables.copy(), self._level, 2 * records.MARGIN
        row = record[0]
        row["block"], row["reciprocal"] = self._block, 2**40 // self._block + 1
        row["width"], row["height"] = level.width, level.height
        row["stride"] = level.width + margins
        row["cell_count"] = (level.width + margins) * (level.height + margins)
        for name in ("tick", "update", "effect"):
            row[f"{name}_kernel"] = address_of(getattr(_kernels(), name))
        row["is_too_faulty"] = self._is_too_faulty
        obstacles = names_in(self._description.header["obs"])
        for name, x, y in level.sprites:
            if name in obstacles and not self._description.kinds[name].values["hidden"]:
                row["is_blocked"][y * level.width + x] = True
        return record

    def _populate(self) -> None:
        """Create the level's sprites. Fixed ones go first, so that a copy can leave them out."""
        tables, status = self._tables, self._machine.states[0]["status"]
        status["pool_end"], status["outcome"] = 1, PLAYING
        for are_fixed in (True, False):
            chosen = (s for s in self._level.sprites if (s[0] in tables.fixed) == are_fixed)
            rows = np.array([(tables.numbers[name], x, y) for name, x, y in chosen], np.int64)
            timers = np.array([] if are_fixed else tables.first_timers, np.int64).reshape(-1, 2)
            _kernels().populate(self._record, self._machine.states, rows.reshape(-1, 3), timers)
            if are_fixed:
                self._record["fixed_count"] = status["pool_end"] - 1
        if not status["avatar"]:
            raise InputError(f"{self._level.notes.file}: a singleton takes the avatar's place.")


class _VideoGameSimulator(Simulator):
    def __init__(self, machine: world.VideoGameWorld) -> None:
        self.world = machine

    def load(self, state: bytes) -> None:
        _kernels().load(self.world, 0, np.frombuffer(state, np.uint64))

    def count_work_apart(self, steps: int) -> None:
        self.world = self.world._replace(spare_work=np.array([steps], np.int64))

    def move_of(self, action: int) -> str:
        return ACTIONS[action]

    def action_of(self, move: Any) -> int:
        return ACTIONS.index(move)


def status_of(state: bytes) -> Any:
    return np.frombuffer(state, records.STATUS, 1)[0]
