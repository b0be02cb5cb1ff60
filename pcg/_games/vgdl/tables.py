"""Compiles a description to the tables that the engine reads. They serve any level of the game."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np

from pcg._base.errors import InputError
from pcg._base.memory import untouched_zeros
from pcg._games.vgdl import analysis
from pcg._games.vgdl import vocabulary as words
from pcg._games.vgdl.description import EDGE, TIME, Description, Ending, Kind, Rule
from pcg._games.vgdl.engine import records
from pcg._games.vgdl.engine.movement import NO_DIRECTION
from pcg._games.vgdl.engine.records import LAST_TICK, MAX_RULES, NO_KIND
from pcg._games.vgdl.engine.terminations import LOST, WON
from pcg._games.vgdl.syntax import unknown
from pcg._games.vgdl.vocabulary import Behaviour, Effect, Termination

MAX_BLOCK, MAX_SPEED = 1000, 1000

_NO_EFFECT = 0
_RULE_KEYS = {
    "score": "scoreChange",
    "fatal_score": "scoreChangeIfKilled",
    "limit": "limit",
    "spend": "spend",
    "least": "geq",
    "most": "leq",
    "delay": "timer",
    "chance": "prob",
    "repeats": "repeating",
    "is_exact": "pixelPerfect",
    "aligns": "align",
    "orients": "orient",
    "subtracts": "subtract",
    "kills_second": "killSecond",
    "kills_resource": "killResource",
    "forces_facing": "forceOrientation",
    "takes_facing": "takeOrientation",
}


class Tables:
    def __init__(self, game: Description) -> None:
        self.description = game
        self.numbers = {name: number for number, name in enumerate(game.kinds)}
        self.resources = [k.name for k in game.kinds.values() if k.class_name == "Resource"]
        self.fixed, self.inert = analysis.fixed_kinds(game), analysis.inert_kinds(game)
        self.record = np.zeros(1, records.GAME)
        self._row, self._spans = self.record[0], dict[tuple[int, ...], tuple[int, int]]()
        self._listed = 0
        self._limit("Resource types", len(self.resources), records.MAX_RESOURCES)
        self._limit("terminations", len(game.endings), records.MAX_ENDINGS)
        if game.header["square_size"] > MAX_BLOCK:
            raise InputError(f"{game.notes.file}: square_size may be {MAX_BLOCK:,} at most.")
        edges, collisions, timers = self._in_running_order()
        self._collisions = dict(enumerate(collisions, len(edges)))
        named = {name for rule in collisions for name in (rule.first, rule.second)}
        self._colliding = {member for name in named for member in game.kinds[name].family}
        updated = (n for n in reversed(game.layers) if not game.kinds[n].is_avatar)
        _fill(
            self._row,
            kind_count=len(game.kinds),
            resource_count=len(self.resources),
            ending_count=len(game.endings),
            edge_rules=len(edges),
            collision_rules=len(edges) + len(collisions),
            updated=self._kinds(name for name in updated if name not in self.fixed),
        )
        for kind in game.kinds.values():
            self._add_kind(kind)
        self._add_rules([*edges, *collisions, *timers])
        for row, ending in zip(self._row["endings"], game.endings, strict=False):
            self._add_ending(row, ending)
        self.first_timers = [
            (number, rule.values["timer"] * rule.values["starts_late"])
            for number, rule in enumerate(timers, len(edges) + len(collisions))
        ]

    def __reduce__(self) -> tuple[Any, ...]:
        return Tables, (self.description,)  # the record is megabytes, and `_row` is a view of it

    def copy(self) -> np.ndarray:
        """A copy of the record, for one level to fill in. The memory for paths is not touched."""
        record = untouched_zeros(1, records.GAME)
        end = records.offset_of(records.GAME, "lists") + self._listed * self._row["lists"].itemsize
        record.view(np.uint8)[:end] = self.record.view(np.uint8)[:end]
        return record

    def _in_running_order(self) -> tuple[list[Rule], list[Rule], list[Rule]]:
        """The edge, collision and timer rules, each in the order in which they run.

        Collision rules with the same pair of names run together, where the first of them appears.
        """
        rules, groups = self.description.rules, defaultdict[tuple[str, str], list[Rule]](list)
        self._limit("rules", sum(max(1, rule.values["repeat"]) for rule in rules), MAX_RULES)
        for rule in rules:
            copies = 1 if rule.second in (EDGE, TIME) else rule.values["repeat"]
            groups[rule.first, rule.second] += [rule] * copies
        # At each of a name's edge rules, GVGAI runs all of them.
        edges = [groups[rule.first, EDGE] for rule in rules if rule.second == EDGE]
        self._limit("rules", sum(map(len, edges)), MAX_RULES)
        collisions = [group for (_, second), group in groups.items() if second not in (EDGE, TIME)]
        return (
            [rule for group in edges for rule in group],
            [rule for group in collisions for rule in group],
            [rule for rule in rules if rule.second == TIME],
        )

    def _add_kind(self, kind: Kind) -> None:
        game, values, sprite_class = self.description, kind.values, kind.sprite_class
        number, behaviour = self.numbers[kind.name], sprite_class.behaviour
        row, is_flak = self._row["kinds"][number], behaviour == Behaviour.FLAK
        singles = game.singletons & {*kind.ancestors, kind.name}
        ammo = analysis.names_in(values["ammo"])
        _fill(
            row["prototype"],
            kind=number,
            facing_x=values["orientation"][0],
            facing_y=values["orientation"][1],
            speed=_bounded(values["speed"]),
            health=min(values["healthPoints"], values["maxHealthPoints"] or 2**31),
            heading=NO_DIRECTION,
            is_oriented=sprite_class.is_oriented or values["orientation"] != words.NOWHERE,
        )
        _fill(
            row,
            bit=self._mask([kind.name]),
            behaviour=behaviour,
            cooldown=max(1, min(values["cooldown"], 2**30)),
            time_to_live=_lifetime_of(kind),
            value=values["value"],
            resource=self._resource(kind.name),
            most_health=values["limitHealthPoints"],
            total=values["total"],
            cons=max(0, min(values["cons"], LAST_TICK + 1)),
            reach=values["maxDistance"],
            least_ammo=max(0, values["minAmmo"]) if is_flak else 0,
            ammo_cost=values["ammoCost"] if is_flak else 1,
            target=self._number(analysis.target_of(kind), kind.line),
            family=self._kinds(kind.family),
            rivals=self._kinds(sorted({n for s in singles for n in game.kinds[s].family})),
            products=self._list(self._number(n, kind.line) for n in analysis.products_of(kind)),
            ammo=self._list(self._resource(n, kind.line) for n in ammo),
            actions=self._list(map(words.ACTIONS.index, sprite_class.actions)),
            chance=values["spreadprob" if behaviour == Behaviour.SPREADER else "prob"],
            epsilon=values["epsilon"],
            spawn_x=values["spawnorientation"][0],
            spawn_y=values["spawnorientation"][1],
            is_real=bool(kind.class_name),
            is_avatar=kind.is_avatar,
            is_static=sprite_class.is_static,
            is_resource=kind.name in self.resources,
            rotates=values["rotateInPlace"],
            flees=values["fleeing"],
            picks_prey=values["randomTarget"],
            is_inert=kind.name in self.inert,
            collides=kind.name in self._colliding,
        )
        for rank, member in enumerate(kind.family, 1):
            self._row["ranks"][number, self.numbers[member]] = rank
        if kind.name in self.resources:
            self._row["capacities"][self._resource(kind.name)] = values["limit"]

    def _add_rules(self, rules: list[Rule]) -> None:
        for number, rule in enumerate(rules):  # the list grows by the rules that addTimer queues
            self._limit("rules", len(rules), MAX_RULES)
            self._add_rule(self._row["rules"][number], rule, later=len(rules))
            rules += filter(None, [rule.later])

    def _add_rule(self, row: Any, rule: Rule, later: int) -> None:
        game, effect, values = self.description, rule.effect, rule.values
        subjects = analysis.family_of(game, rule.first)
        if effect == Effect.stepBack and not values["scoreChange"]:
            subjects = tuple(name for name in subjects if name not in self.fixed)
        other_key = {Effect.transformToAll: "stypeTo", Effect.transformIfCount: "estype"}
        resource_key = "heldResource" if effect == Effect.collectResourceIfHeld else "resource"
        is_speed = effect == Effect.setSpeedForAll
        step_x, step_y = words.SPAWNS_BESIDE.get(effect, words.NOWHERE)
        _fill(
            row,
            **{field: values[key] for field, key in _RULE_KEYS.items()},
            first_mask=self._mask(subjects),
            second_mask=self._mask(analysis.family_of(game, rule.second)),
            subjects=self._kinds(subjects),
            first=self.numbers.get(rule.first, NO_KIND),
            second=self.numbers.get(rule.second, NO_KIND),
            effect=effect if rule.first or effect in words.NEED_NO_SPRITE else _NO_EFFECT,
            kind=self.numbers.get(values["stype"], NO_KIND),
            other_kind=self.numbers.get(values[other_key.get(effect, "stype_other")], NO_KIND),
            counted=self.numbers.get(values["stypeCount"], NO_KIND),
            choices=self._choices(rule),
            resource=self._resource(values[resource_key], rule.line),
            value=0 if is_speed else values["value"],
            amount=_bounded(values["value" if is_speed else "offset"]),
            line=rule.line,
            later=later,
            step_x=step_x,
            step_y=step_y,
            needs_second=effect in words.NEED_A_SECOND,
            scores_if_done=effect in words.SCORE_ONLY_IF_DONE,
            steps_back=values["stepBack"] or effect == Effect.spawnBehind,
        )

    def _choices(self, rule: Rule) -> tuple[int, int]:
        game, values = self.description, rule.values
        if rule.effect == Effect.undoAll:
            spared = self.fixed.union(analysis.names_in(values["notStype"]))
            return self._kinds(name for name in game.layers if name not in spared)
        if rule.effect == Effect.transformToRandomChild:
            parent = values["stype"]
            return self._kinds(name for name in game.kinds[parent].family if name != parent)
        if rule.effect == Effect.shieldFrom:
            wanted = values["stype"], values["ftype"]
            return self._list(
                n for n, r in self._collisions.items() if (r.second, r.effect.name) == wanted
            )
        return 0, 0

    def _add_ending(self, row: Any, ending: Ending) -> None:
        kinds, values = self.description.kinds, ending.values
        _fill(
            row,
            kinds=self._kinds(member for name in ending.names for member in kinds[name].family),
            condition=ending.condition,
            limit=values["limit"],
            subtypes=values["subTypesNum"],
            outcome=WON if values["win"] else LOST,
            is_least=values["min"] or ending.condition == Termination.SpriteCounterMore,
        )

    def _number(self, name: str, line: int) -> int:
        if name and name not in self.numbers:
            fault = unknown("sprite", name, self.numbers)
            self.description.notes.warn(line, f"{fault} There will never be one.")
        return self.numbers.get(name, NO_KIND)

    def _resource(self, name: str, line: int = 0) -> int:
        if line:
            self._number(name, line)
        return self.resources.index(name) if name in self.resources else -1

    def _mask(self, names: Iterable[str]) -> int:
        return sum({1 << min(self.numbers[name], 63) for name in names})

    def _kinds(self, names: Iterable[str]) -> tuple[int, int]:
        return self._list(self.numbers[name] for name in names)

    def _list(self, numbers: Iterable[int]) -> tuple[int, int]:
        """Store the numbers in the record's `lists`, unless already there. Returns their span."""
        items = tuple(numbers)
        if items not in self._spans:
            start, self._listed = self._listed, self._listed + len(items)
            self._limit("names in all its families and lists", self._listed, records.LIST_ROOM)
            self._row["lists"][start : self._listed] = items
            self._spans[items] = start, self._listed
        return self._spans[items]

    def _limit(self, what: str, count: int, most: int) -> None:
        if count > most:
            raise InputError(f"{self.description.notes.file} has over {most:,} {what}, the limit.")


def _fill(row: Any, **values: Any) -> None:
    for name, value in values.items():
        row[name] = value


def _bounded(speed: float) -> float:
    return max(-MAX_SPEED, min(MAX_SPEED, speed))


def _lifetime_of(kind: Kind) -> int:
    """The number of updates that a sprite of this kind survives, or -1 for no limit."""
    behaviour, life = kind.sprite_class.behaviour, int(kind.values["timeToLive"])
    if behaviour in (Behaviour.FLICKER, Behaviour.SPREADER):
        flicker: int = max(0, kind.values["limit"] + 1)
        return min(life, flicker) if life >= 0 else flicker
    return -1 if behaviour == Behaviour.RANDOM_MISSILE else life
