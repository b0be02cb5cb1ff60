"""What a game file says: its kinds of sprite, level characters, rules and terminations."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pcg._games.vgdl import vocabulary as words
from pcg._games.vgdl.syntax import Line, Notes, check_keys, parse, unknown, values_of
from pcg._games.vgdl.vocabulary import CLASSES, Effect, SpriteClass, Termination

MAX_KINDS = 256
EDGE, TIME = "EOS", "TIME"

_GROUP = SpriteClass(words.Behaviour.BASIC, {}, is_static=True)
_SECTIONS = ("SpriteSet", "LevelMapping", "InteractionSet", "TerminationSet")
_BUILT_IN = ("wall > Immovable", "avatar > MovingAvatar")


class Kind(NamedTuple):
    """A type of sprite."""

    name: str
    class_name: str  # empty for a kind that only groups others
    values: dict[str, Any]
    ancestors: tuple[str, ...]
    family: tuple[str, ...]  # its ancestors, itself and its descendants
    line: int

    @property
    def sprite_class(self) -> SpriteClass:
        return CLASSES.get(self.class_name, _GROUP)

    @property
    def is_avatar(self) -> bool:
        return bool(self.sprite_class.actions)


class Rule(NamedTuple):
    first: str
    second: str  # a name, EDGE or TIME
    effect: Effect
    values: dict[str, Any]
    line: int
    later: "Rule | None" = None  # the rule that addTimer queues


class Ending(NamedTuple):
    condition: Termination
    names: list[str]
    values: dict[str, Any]


@dataclass
class Description:
    notes: Notes
    header: dict[str, Any]
    kinds: dict[str, Kind] = field(default_factory=dict)
    leaves: list[str] = field(default_factory=list)
    singletons: set[str] = field(default_factory=set)
    mapping: dict[str, list[str]] = field(default_factory=lambda: {"w": ["wall"], "A": ["avatar"]})
    mapped_at: dict[str, int] = field(default_factory=dict)  # the line of each character
    rules: list[Rule] = field(default_factory=list)
    endings: list[Ending] = field(default_factory=list)

    @property
    def layers(self) -> list[str]:
        """The leaf kinds, with the avatar last. The engine updates them from last to first."""
        return [*(name for name in self.leaves if name != "avatar"), "avatar"]


class _StopError(Exception):
    """A fault at which GVGAI stops reading the file, and plays what came before."""


def describe(text: str, file: str) -> Description:
    notes = Notes(file)
    header = parse(text, notes)
    check_keys(header, words.HEADER_KEYS, notes)
    game = Description(notes, values_of(header.settings, words.HEADER_KEYS))
    if game.header["no_players"] != 1:
        raise notes.error(header.number, "Two-player games (no_players) are not supported.")
    _refuse_continuous_physics(header, notes)
    for built_in in _BUILT_IN:
        _add_kind(game, Line(header.number, 0, built_in.split()), "", {}, ())
    readers = _read_kind, _read_mapping, _read_rule, _read_ending
    try:
        for section, line in _entries(header, notes):
            readers[_SECTIONS.index(section)](game, line)
    except _StopError as stop:
        notes.warn(line.number, f"{stop} As in GVGAI, the rest of the file is ignored.", logged=1)
    return game


def _entries(header: Line, notes: Notes) -> Iterator[tuple[str, Line]]:
    for section in header.children:
        name = section.words[0]
        if name not in _SECTIONS:
            notes.warn(section.number, f"{unknown('section', name, _SECTIONS)} It is ignored.")
            continue
        for line in section.children:
            if name != "TerminationSet" and not line.left:
                raise notes.error(line.number, "This needs a name, then > with spaces around it.")
            yield name, line
            if line.children and name != "SpriteSet":
                notes.warn(line.children[0].number, "This is indented too far, so it is ignored.")


def _descendants(line: Line) -> Iterator[Line]:
    for child in line.children:
        yield child
        yield from _descendants(child)


def _refuse_continuous_physics(header: Line, notes: Notes) -> None:
    for line in _descendants(header):
        physics = line.settings.get("physicstype", "GRID")
        if line.word in words.CONTINUOUS_WORDS or physics not in ("GRID", "GridPhysics"):
            cause = line.word if physics == "GRID" else f"physicstype={physics[:60]}"
            fault = f"{cause} needs continuous physics, which is not supported."
            raise notes.error(line.number, fault)


def _read_kind(game: Description, line: Line) -> None:
    _add_kind(game, line, "", {}, ())


def _add_kind(
    game: Description,
    line: Line,
    parents_class: str,
    inherited: dict[str, str],
    above: tuple[str, ...],
) -> None:
    notes, class_name = game.notes, parents_class or line.word  # the parent's class wins
    for entry in (line, *_descendants(line)):
        if not entry.left:
            raise notes.error(entry.number, "This needs a name, then > with spaces around it.")
    if class_name and class_name not in CLASSES:
        raise notes.error(line.number, unknown("class", class_name, CLASSES))
    check_keys(line, words.SPRITE_KEYS, notes)
    name, settings = line.left[0], inherited | line.settings
    values = values_of(settings, words.SPRITE_KEYS | CLASSES.get(class_name, _GROUP).defaults)
    family = dict.fromkeys([*above, name, *(entry.left[0] for entry in _descendants(line))])
    game.kinds[name] = Kind(name, class_name, values, above, tuple(family), line.number)
    if len(game.kinds) > MAX_KINDS:
        raise notes.error(line.number, f"A game may have {MAX_KINDS} types of sprite at most.")
    if values["singleton"] and "singleton" in line.settings:
        game.singletons.add(name)
    if not line.children:
        game.leaves = [*(leaf for leaf in game.leaves if leaf != name), name]
    for child in line.children:
        _add_kind(game, child, line.word or parents_class, settings, (*above, name))


def _read_mapping(game: Description, line: Line) -> None:
    game.mapping[line.left[0][0]] = line.right
    game.mapped_at[line.left[0][0]] = line.number


def _read_rule(game: Description, line: Line) -> None:
    first, *seconds = (n.upper() if n.upper() in (EDGE, TIME) else n for n in line.left)
    pairs = [(second, first) if first in (EDGE, TIME) else (first, second) for second in seconds]
    if not pairs:
        raise game.notes.error(line.number, "A rule needs two names before the >.")
    rule = _effect_of(game, line, line.word)
    for subject, other in pairs:
        _require(game, subject)
        if other not in (EDGE, TIME):
            _require(game, other)
    check_keys(line, words.EFFECT_KEYS | words.EFFECT_DEFAULTS.get(rule.effect, {}), game.notes)
    if rule.effect == Effect.addTimer:
        rule = rule._replace(later=_effect_of(game, line, rule.values["ftype"]))
    game.rules += [rule._replace(first=subject, second=other) for subject, other in pairs]


def _effect_of(game: Description, line: Line, name: str) -> Rule:
    if name not in Effect.__members__:
        raise _StopError(unknown("effect", name, Effect.__members__))
    effect = Effect[name]
    values = values_of(line.settings, words.EFFECT_KEYS | words.EFFECT_DEFAULTS.get(effect, {}))
    values["starts_late"] = "nextExecution" in line.settings
    for key in words.NAMING_KEYS.get(effect, ()):
        if not values[key] and key != "estype":
            raise _StopError(f"{name} needs {key}=, with a sprite's name.")
        if values[key]:
            _require(game, values[key])
    return Rule("", "", effect, values, line.number)


def _require(game: Description, name: str) -> None:
    if name not in game.kinds:
        raise _StopError(unknown("sprite", name, game.kinds))


def _read_ending(game: Description, line: Line) -> None:
    notes, name = game.notes, line.words[0]
    if name not in Termination.__members__:
        raise notes.error(line.number, unknown("termination", name, Termination.__members__))
    check_keys(line, words.TERMINATION_KEYS, notes)
    condition, values = Termination[name], values_of(line.settings, words.TERMINATION_KEYS)
    keys = {
        Termination.Timeout: [],
        Termination.MultiSpriteCounter: ["stype1", "stype2", "stype3"],
        Termination.MultiSpriteCounterSubTypes: ["stype1"],
    }.get(condition, ["stype"])
    names = [values[key] for key in keys if values[key] or len(keys) == 1]
    for missing in (name for name in names if name not in game.kinds):
        fault = unknown("sprite", missing, game.kinds) if missing else f"This needs {keys[0]}=."
        if len(keys) == 1:
            raise notes.error(line.number, fault)
        notes.warn(line.number, f"{fault} It counts as none.")
    game.endings.append(Ending(condition, [name for name in names if name in game.kinds], values))
