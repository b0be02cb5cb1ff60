"""The vocabulary of VGDL: classes, effects and terminations, with their keys and defaults."""

from enum import IntEnum
from typing import Any, NamedTuple

# In the order that random picks and probes use.
DIRECTIONS = {"UP": (0, -1), "LEFT": (-1, 0), "DOWN": (0, 1), "RIGHT": (1, 0)}
NOWHERE, UNDECIDED = (0, 0), (-1, -1)

# An action is its place in this string: a direction, use, or nothing.
ACTIONS = "ULDRSN"
USE, NIL = 4, 5

Behaviour = IntEnum(
    "Behaviour",
    "BASIC RANDOM_MISSILE FLICKER SPREADER SPAWNER RANDOM_BOMBER RANDOM_SPAWNER "
    "WANDERER CHASER SIGHT_CHASER PATH_CHASER HUNTER RANDOM_HUNTER "
    "WALKER FLAK FACER DRIFTER RUNNER TURNER",
)


class SpriteClass(NamedTuple):
    behaviour: Behaviour
    defaults: dict[str, Any]
    is_static: bool = False
    is_oriented: bool = False
    actions: str = ""  # the letters of its actions, if it is an avatar


_MOVING = {"speed": 1.0}
_BOMBING = {"orientation": DIRECTIONS["RIGHT"]}
_FACING = {**_MOVING, **_BOMBING, "rotateInPlace": True}
_FLICKERING = {"limit": 1}

CLASSES = {
    "Immovable": SpriteClass(Behaviour.BASIC, {}, is_static=True),
    "Door": SpriteClass(Behaviour.BASIC, {}, is_static=True),
    "Portal": SpriteClass(Behaviour.BASIC, {}, is_static=True),
    "Passive": SpriteClass(Behaviour.BASIC, {}),
    "Resource": SpriteClass(Behaviour.BASIC, {}),
    "Missile": SpriteClass(Behaviour.BASIC, _MOVING, is_oriented=True),
    "RandomMissile": SpriteClass(
        Behaviour.RANDOM_MISSILE, {**_MOVING, "orientation": UNDECIDED}, is_oriented=True
    ),
    "Flicker": SpriteClass(Behaviour.FLICKER, _FLICKERING),
    "OrientedFlicker": SpriteClass(Behaviour.FLICKER, _FLICKERING, is_oriented=True),
    "Spreader": SpriteClass(Behaviour.SPREADER, _FLICKERING),
    "SpawnPoint": SpriteClass(Behaviour.SPAWNER, {}, is_static=True),
    "Bomber": SpriteClass(Behaviour.SPAWNER, _BOMBING, is_oriented=True),
    "RandomBomber": SpriteClass(Behaviour.RANDOM_BOMBER, _BOMBING | _MOVING, is_oriented=True),
    "BomberRandomMissile": SpriteClass(Behaviour.RANDOM_SPAWNER, _BOMBING, is_oriented=True),
    "SpawnPointMultiSprite": SpriteClass(Behaviour.SPAWNER, _BOMBING, True, True),
    "RandomNPC": SpriteClass(Behaviour.WANDERER, _MOVING),
    "Chaser": SpriteClass(Behaviour.CHASER, _MOVING),
    "Fleeing": SpriteClass(Behaviour.CHASER, {**_MOVING, "fleeing": True}),
    "LOSChaser": SpriteClass(Behaviour.SIGHT_CHASER, _MOVING),
    "PathChaser": SpriteClass(Behaviour.PATH_CHASER, _MOVING),
    "PathAltChaser": SpriteClass(Behaviour.HUNTER, _MOVING),
    "RandomPathAltChaser": SpriteClass(Behaviour.RANDOM_HUNTER, _MOVING),
    "MovingAvatar": SpriteClass(Behaviour.WALKER, _MOVING, actions="LRDU"),
    "HorizontalAvatar": SpriteClass(Behaviour.WALKER, _MOVING, actions="LR"),
    "FlakAvatar": SpriteClass(Behaviour.FLAK, _MOVING, actions="SLR"),
    "OrientedAvatar": SpriteClass(Behaviour.FACER, _FACING, False, True, "LRDU"),
    "ShootAvatar": SpriteClass(Behaviour.FACER, _FACING, False, True, "SLRDU"),
    "MissileAvatar": SpriteClass(Behaviour.DRIFTER, _FACING, False, True, "LRDU"),
    "OngoingAvatar": SpriteClass(Behaviour.RUNNER, _FACING, False, True, "LRDU"),
    "OngoingShootAvatar": SpriteClass(Behaviour.RUNNER, _FACING, False, True, "SLRDU"),
    "OngoingTurningAvatar": SpriteClass(Behaviour.TURNER, _FACING, False, True, "LRDU"),
}

# A default's type is its key's type. A pair is a direction, and text is names.
SPRITE_KEYS: dict[str, Any] = {
    **dict.fromkeys(["speed", "epsilon"], 0.0),
    **dict.fromkeys(["prob", "spreadprob", "shrinkfactor"], 1.0),
    **dict.fromkeys(["healthPoints", "maxHealthPoints", "total", "cons", "minAmmo"], 0),
    **dict.fromkeys(["cooldown", "value", "ammoCost"], 1),
    **dict.fromkeys(["timeToLive", "maxDistance"], -1),
    **{"limit": 2, "limitHealthPoints": 1000, "spawnBehind": "wall"},
    **dict.fromkeys(["orientation", "spawnorientation"], NOWHERE),
    **dict.fromkeys(["rotateInPlace", "singleton", "fleeing", "randomTarget"], False),
    **dict.fromkeys(["hidden", "invisible"], False),
    **dict.fromkeys(["stype", "stype1", "stype2", "stypes", "stypeMissile", "ammo"], ""),
    **dict.fromkeys(["img", "orientedImg", "color", "autotiling", "randomtiling", "frameRate"], ""),
    **dict.fromkeys(["draw_arrow", "solid", "portal", "physicstype"], ""),
}

Effect = IntEnum(
    "Effect",
    # movement
    "stepBack undoAll bounceForward reverseDirection flipDirection turnAround wrapAround "
    "attractGaze align pullWithIt teleportToExit setSpeedForAll "
    # killing and health
    "killSprite killBoth killAll killIfFromAbove killIfFrontal killIfNotFrontal killIfHasMore "
    "killIfHasLess killIfOtherHasMore subtractHealthPoints addHealthPoints addHealthPointsToMax "
    "shieldFrom "
    # resources
    "collectResource collectResourceIfHeld changeResource "
    # spawning
    "cloneSprite spawn spawnIfHasMore spawnIfHasLess spawnBehind spawnAbove spawnBelow spawnLeft "
    "spawnRight "
    # transforming
    "transformTo transformToAll transformIfCount transformToRandomChild transformToSingleton "
    "addTimer",
)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _effects(text: str) -> frozenset[Effect]:
    return frozenset(Effect[name] for name in _words(text))


SPAWNS_BESIDE = {
    Effect.spawnAbove: DIRECTIONS["UP"],
    Effect.spawnBelow: DIRECTIONS["DOWN"],
    Effect.spawnLeft: DIRECTIONS["LEFT"],
    Effect.spawnRight: DIRECTIONS["RIGHT"],
}
SPAWNING = _effects("spawn spawnIfHasMore spawnIfHasLess spawnBehind").union(SPAWNS_BESIDE)
NEED_A_SECOND = _effects(
    "bounceForward attractGaze align pullWithIt teleportToExit killBoth killIfFromAbove "
    "killIfFrontal killIfNotFrontal killIfOtherHasMore collectResource collectResourceIfHeld "
    "changeResource spawnBehind transformIfCount transformToSingleton"
).union(SPAWNS_BESIDE)
SCORE_ONLY_IF_DONE = _effects(
    "killIfFromAbove killIfFrontal killIfNotFrontal killIfHasMore killIfHasLess killIfOtherHasMore "
    "addHealthPoints collectResource collectResourceIfHeld changeResource spawnIfHasMore "
    "spawnIfHasLess transformIfCount"
)
NEED_NO_SPRITE = _effects("undoAll setSpeedForAll killAll transformToAll")

# The keys that must name a sprite.
NAMING_KEYS = {
    **dict.fromkeys(SPAWNING, ("stype",)),
    **dict.fromkeys(_effects("setSpeedForAll killAll shieldFrom"), ("stype",)),
    **dict.fromkeys(_effects("transformTo transformToRandomChild"), ("stype",)),
    Effect.transformToAll: ("stype", "stypeTo"),
    Effect.transformIfCount: ("stype", "stypeCount", "estype"),
    Effect.transformToSingleton: ("stype", "stype_other"),
}

EFFECT_KEYS: dict[str, Any] = {
    **dict.fromkeys(["scoreChange", "scoreChangeIfKilled", "limit", "spend", "geq", "timer"], 0),
    **{"repeat": 1, "value": 1, "leq": 10_000, "prob": 1.0, "offset": 0.0},
    **dict.fromkeys(["pixelPerfect", "align", "subtract", "killSecond", "stepBack"], False),
    **dict.fromkeys(["forceOrientation", "takeOrientation", "repeating", "killResource"], False),
    "orient": True,
    **dict.fromkeys(["stype", "stypeTo", "stypeCount", "estype", "stype_other", "notStype"], ""),
    **dict.fromkeys(["resource", "heldResource", "ftype", "nextExecution"], ""),
}
EFFECT_DEFAULTS: dict[Effect, dict[str, Any]] = {
    Effect.setSpeedForAll: {"value": 0.0},
    Effect.collectResource: {"killResource": True},
    Effect.collectResourceIfHeld: {"killResource": True},
}

Termination = IntEnum(
    "Termination",
    "SpriteCounter SpriteCounterMore MultiSpriteCounter MultiSpriteCounterSubTypes Timeout",
)
TERMINATION_KEYS: dict[str, Any] = {
    **{"limit": 0, "subTypesNum": 0, "win": False, "min": False},
    **dict.fromkeys(["stype", "stype1", "stype2", "stype3"], ""),
}

HEADER_KEYS: dict[str, Any] = {"square_size": 0, "obs": "", "key_handler": "", "no_players": 1}

# Unsupported parts of VGDL. They are refused, since ignoring them would change the game.
CONTINUOUS_WORDS = _words(
    "InertialAvatar MarioAvatar PlatformerAvatar AimedAvatar AimedFlakAvatar BirdAvatar CarAvatar "
    "LanderAvatar SpaceshipAvatar WizardAvatar RandomInertial Walker WalkerJumper wallStop "
    "wallBounce wallReverse bounceDirection killIfSlow killIfFast killIfNotUpright"
)
OTHER_DIALECT_KEYS = {"wMult": "non-square sprites", "hMult": "non-square sprites"}
