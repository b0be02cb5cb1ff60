"""Works out which kinds of sprite never act or change, so that the engine can skip them."""

from collections.abc import Iterator

from pcg._games.vgdl.description import Description, Kind, Rule
from pcg._games.vgdl.vocabulary import NEED_NO_SPRITE, SPAWNING, Behaviour, Effect

_LEAVE_THE_FIRST = (SPAWNING - {Effect.spawnIfHasMore}) | NEED_NO_SPRITE
_LEAVE_THE_FIRST |= {Effect.stepBack, Effect.shieldFrom, Effect.addTimer}
_CHANGE_THE_SECOND = {Effect.killBoth, Effect.collectResource, Effect.collectResourceIfHeld}


def names_in(text: str) -> list[str]:
    return text.split(",") if text else []


def products_of(kind: Kind) -> list[str]:
    """The names of the kinds that this kind spawns or shoots."""
    key = {"SpawnPointMultiSprite": "stypes", "BomberRandomMissile": "stypeMissile"}
    behaviour, names = kind.sprite_class.behaviour, kind.values[key.get(kind.class_name, "stype")]
    is_spawner = Behaviour.SPAWNER <= behaviour <= Behaviour.RANDOM_SPAWNER
    return names_in(names) if is_spawner or "S" in kind.sprite_class.actions else []


def target_of(kind: Kind) -> str:
    """The name of the kind that this kind chases, leads to, spreads or leaves behind, if any."""
    behaviour, values = kind.sprite_class.behaviour, kind.values
    if behaviour == Behaviour.SPREADER:
        return str(values["stype"] or kind.name)
    if behaviour == Behaviour.TURNER:
        return str(values["spawnBehind"])
    if behaviour in (Behaviour.HUNTER, Behaviour.RANDOM_HUNTER):
        return str(values["stype1"])
    is_chaser = Behaviour.CHASER <= behaviour <= Behaviour.PATH_CHASER
    return str(values["stype"]) if is_chaser or kind.class_name == "Portal" else ""


def every_rule(game: Description) -> Iterator[Rule]:
    for rule in game.rules:
        yield from filter(None, (rule, rule.later))


def family_of(game: Description, name: str) -> tuple[str, ...]:
    return game.kinds[name].family if name in game.kinds else ()


def inert_kinds(game: Description) -> set[str]:
    """The kinds that do nothing by themselves, though effects may move or remove them."""
    speed_changed = {
        name
        for rule in every_rule(game)
        if rule.effect == Effect.setSpeedForAll
        for name in family_of(game, rule.values["stype"])
    }
    return {
        name
        for name, kind in game.kinds.items()
        if kind.sprite_class.behaviour == Behaviour.BASIC
        and kind.values["timeToLive"] < 0
        and kind.values["cooldown"] <= 1
        and name not in speed_changed
        and (kind.sprite_class.is_static or not kind.values["speed"])
    }


def created_kinds(game: Description) -> set[str]:
    """The kinds that may be created during play, and any others that an effect names."""
    created = set()
    for kind in game.kinds.values():
        created.update(products_of(kind))
        if kind.sprite_class.behaviour in (Behaviour.SPREADER, Behaviour.TURNER):
            created.add(target_of(kind))
    for rule in every_rule(game):
        created.update(rule.values[key] for key in ("stypeTo", "estype", "stype_other"))
        if rule.effect != Effect.shieldFrom:
            created.add(rule.values["stype"])
        if rule.effect == Effect.transformToRandomChild:
            created.update(family_of(game, rule.values["stype"]))
    return created


def fixed_kinds(game: Description) -> set[str]:
    """The inert kinds that nothing ever creates, changes or removes: usually walls and floors."""
    changed = created_kinds(game)
    changed.update(name for single in game.singletons for name in family_of(game, single))
    for rule in every_rule(game):
        values = rule.values
        if rule.effect not in _LEAVE_THE_FIRST:
            changed.update(family_of(game, rule.first))
        takes = values["killSecond"] or values["killResource"] or values["subtract"]
        if takes or rule.effect in _CHANGE_THE_SECOND:
            changed.update(family_of(game, rule.second))
    return inert_kinds(game) - changed
