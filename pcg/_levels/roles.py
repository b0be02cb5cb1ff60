"""What a game's rules say about the characters in its level files, which are called marks."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from pcg._base.errors import one_of
from pcg._games.vgdl.analysis import family_of, fixed_kinds, inert_kinds
from pcg._games.vgdl.description import Description
from pcg._games.vgdl.vocabulary import Behaviour, Effect, Termination

_ROAMING = {
    Behaviour.WANDERER,
    Behaviour.CHASER,
    Behaviour.SIGHT_CHASER,
    Behaviour.PATH_CHASER,
    Behaviour.HUNTER,
    Behaviour.RANDOM_HUNTER,
}


class Roles:
    def __init__(self, game: Description) -> None:
        self._game = game
        self.sprites = {
            mark: names for mark, names in game.mapping.items() if set(names) <= game.kinds.keys()
        }
        self.avatars = self.marks_of(name for name, kind in game.kinds.items() if kind.is_avatar)
        self.unique = self.avatars | self.marks_of(game.singletons)
        self._wins = [ending for ending in game.endings if ending.values["win"]]

    def marks_of(self, names: Iterable[str]) -> set[str]:
        """The characters that make a sprite of these types, or of any type below them."""
        wanted = self.subtypes(names)
        return {mark for mark, made in self.sprites.items() if wanted.intersection(made)}

    def subtypes(self, names: Iterable[str]) -> set[str]:
        wanted = set(names)
        return {k.name for k in self._game.kinds.values() if wanted & {k.name, *k.ancestors}}

    def mark_for(self, word: str) -> str:
        """The character that `word` means: itself, or the simplest that makes the sprite named."""
        if word in self.sprites:
            return word
        names = {name.lower(): name for made in self.sprites.values() for name in made}
        name = names[one_of("sprite", word, names)]
        marks = [mark for mark in self._game.mapped_at if name in self.sprites.get(mark, [])]
        return min(marks or self.marks_of([name]), key=lambda mark: len(self.sprites[mark]))

    def interact(self, first: str, second: str) -> bool:
        """Whether a rule pairs a sprite of one character with a sprite of the other."""
        a, b = (set(self.sprites.get(mark, [])) for mark in (first, second))
        pairs = ((self.subtypes([r.first]), self.subtypes([r.second])) for r in self._game.rules)
        return any((x & (a - b) and y & (b - a)) or (x & (b - a) and y & (a - b)) for x, y in pairs)

    def can_move_up(self, avatar: str) -> bool:
        return any("U" in self._game.kinds[n].sprite_class.actions for n in self.sprites[avatar])

    @property
    def can_be_won(self) -> bool:
        return bool(self._wins)

    @property
    def is_won_by_survival(self) -> bool:
        return any(ending.condition == Termination.Timeout for ending in self._wins)

    @cached_property
    def goals(self) -> set[str]:
        """The types of sprite that must be removed to win."""
        counters = (Termination.SpriteCounter, Termination.MultiSpriteCounter)
        names = (name for end in self._wins if end.condition in counters for name in end.names)
        return self.subtypes(names)

    @cached_property
    def wanderers(self) -> set[str]:
        """The characters that make a sprite which roams or gives chase, and need not be removed."""
        kinds = self._game.kinds.values()
        roaming = [kind.name for kind in kinds if kind.sprite_class.behaviour in _ROAMING]
        return self.marks_of(roaming) - self.marks_of(self.goals) - self.avatars

    @cached_property
    def walls(self) -> set[str]:
        """The characters that permanently block the avatar."""
        game, stoppers = self._game, set[str]()
        for rule in game.rules:
            is_avatars = any(game.kinds[name].is_avatar for name in self.subtypes([rule.first]))
            if is_avatars and rule.effect in (Effect.stepBack, Effect.undoAll):
                stoppers.update(family_of(game, rule.second))
        stoppers &= fixed_kinds(game)
        walls = {mark for mark, made in self.sprites.items() if stoppers.intersection(made)}
        return walls - self.avatars

    @cached_property
    def locks(self) -> list[tuple[str, str]]:
        """The characters of each key and of what it opens."""
        rules = (rule for rule in self._game.rules if rule.effect == Effect.killIfOtherHasMore)
        pairs = ((self.marks_of([r.values["resource"]]), self.marks_of([r.first])) for r in rules)
        return [(min(keys), min(doors)) for keys, doors in pairs if keys and doors - self.avatars]

    def items_besides(self, terrain: Iterable[str]) -> set[str]:
        """The types of sprite whose number marks progress: goals, and things that lie about."""
        ground = {name for mark in terrain for name in self.sprites.get(mark, [])}
        return self.goals | (inert_kinds(self._game) - fixed_kinds(self._game) - ground)

    def least_counts(self, example: Counter[str]) -> dict[str, int]:
        """The fewest of each character that the rules allow, where the example has that many."""
        game = self._game
        demands = [
            (self.marks_of(ending.names), ending.values["limit"] + 1)
            for ending in game.endings
            if ending.condition == Termination.SpriteCounter
        ]
        demands += [
            (self.marks_of([rule.values["resource"]]), rule.values["limit"])
            for rule in game.rules
            if rule.effect == Effect.killIfOtherHasMore and self.subtypes([rule.first]) & self.goals
        ]
        least = dict[str, int]()
        for marks, amount in demands:
            total = sum(example[mark] for mark in marks)
            for mark in marks if total >= amount > 0 else ():
                least[mark] = max(least.get(mark, 0), -(-amount * example[mark] // total))
        return least
