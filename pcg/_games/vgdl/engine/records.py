"""The two records that the engine works on: a game's tables, and a state.

Each is one block of flat arrays at their greatest size, so a kernel passes it as a single pointer.
Memory is taken, and copied, only as far as each array is used.
"""

from typing import Any

import numpy as np

from pcg._games.vgdl.description import MAX_KINDS
from pcg._games.vgdl.level import MAX_CELLS, MAX_SIDE
from pcg._kernels.jit import inlined

Game = Any
State = Any
Kind = Any
Sprite = Any
Rule = Any
Span = Any

MAX_RULES, MAX_ENDINGS, MAX_RESOURCES, MAX_TIMERS = 4096, 256, 64, 16_384
MAX_WORK = 5_000_000  # steps in a tick
LAST_TICK = 2000
# An episode may take SPARE_WORK steps beyond USUAL_WORK for each tick, real or simulated. So play
# in which sprites pile up is cut short in about a minute, and ordinary play never, on any budget.
USUAL_WORK, SPARE_WORK = 2500, 10**10

POOL = 16_384  # sprites; number 0 stands for none
MARGIN = 2  # cells around the level in the grid. Sprites that are farther out count as there
PATH_BYTES = 2**22
LIST_ROOM = 2**18
NO_KIND = -1

_GRID = MAX_CELLS + 4 * MARGIN * (MAX_SIDE + MARGIN)


def _record(*groups: tuple[Any, ...]) -> np.dtype[Any]:
    """An aligned dtype. Each group is some field names, their type, and a shape for arrays."""
    fields = [(name, *rest) for names, *rest in groups for name in names.split()]
    return np.dtype(fields, align=True)


SPAN = _record(("start stop", np.uint32))  # a slice of the game's `lists`


@inlined
def length_of(span: Span) -> int:
    return int(np.int64(span.stop) - np.int64(span.start))


SPRITE = _record(
    ("x y last_x last_y", np.int32),  # in pixels, now and before its latest update
    ("facing_x facing_y speed", np.float64),
    ("serial health", np.int32),  # serials rise in the order of creation
    ("rest", np.int32),  # updates since it moved
    ("number kind cell", np.uint16),
    ("next previous", np.uint16),  # links in the list of its kind
    ("next_here", np.uint16),  # the link in the list of its cell
    ("prey", np.uint16),
    ("fallback", np.int16),  # one more than the cell where its prey was last in reach
    ("age", np.int16),  # updates so far
    ("count", np.int16),  # sprites that it has spawned, or ticks on its heading
    ("heading", np.int8),
    ("wide tall", np.uint8),  # 1 if it reaches into the next cell
    ("is_marked is_disabled is_oriented", np.bool_),
    ("is_prey", np.bool_),  # if so, its place in the pool is kept after its removal
)

KIND = _record(
    ("prototype", SPRITE),  # a new sprite starts as a copy of this
    ("bit", np.uint64),  # in masks of kinds. Kinds beyond 63 share the last
    ("behaviour cooldown time_to_live value resource most_health total cons", np.int64),
    ("reach least_ammo ammo_cost", np.int64),
    ("target", np.int64),  # the kind that it chases, leads to or leaves behind
    ("family rivals products ammo actions", SPAN),  # while a rival exists it cannot be created
    ("chance epsilon spawn_x spawn_y", np.float64),
    ("is_real is_avatar is_static is_resource rotates flees picks_prey", np.bool_),
    ("is_inert", np.bool_),  # an update does nothing, unless it has just moved or been made
    ("collides", np.bool_),
)

RULE = _record(
    ("first_mask second_mask", np.uint64),
    ("subjects", SPAN),  # the family of `first`, less any kind that the effect cannot matter to
    ("first second effect score", np.int64),
    ("kind other_kind counted", np.int64),  # the kinds that the effect names
    ("choices", SPAN),  # kinds to pick from or to move back, or rules to shield from
    ("resource limit value spend least most fatal_score delay line", np.int64),
    ("later", np.int64),  # the rule that addTimer queues
    ("chance amount step_x step_y", np.float64),
    ("needs_second scores_if_done repeats is_exact aligns orients subtracts steps_back", np.bool_),
    ("kills_second kills_resource forces_facing takes_facing", np.bool_),
)

ENDING = _record(("kinds", SPAN), ("condition limit subtypes outcome", np.int64), ("is_least", "?"))

GAME = _record(
    # Addresses. Numba compiles a linked callee again at each level above it, which is slow.
    ("tick_kernel update_kernel effect_kernel", np.int64),
    ("block width height", np.int64),  # pixels in a cell, and the level's cells
    ("reciprocal", np.int64),  # 2**40 / block, since dividing is slow
    ("stride cell_count", np.int64),  # of the grid, with its margin
    ("kind_count resource_count ending_count fixed_count", np.int64),
    ("edge_rules collision_rules", np.int64),  # where each ends in `rules`; timers' rules follow
    ("path_work", np.int64),  # steps spent on `paths` in this tick
    ("updated", SPAN),  # the kinds to update, in order
    ("is_too_faulty", np.bool_),  # so many faults that GVGAI gives up after one tick
    ("capacities", np.int64, (MAX_RESOURCES,)),
    ("kinds", KIND, (MAX_KINDS,)),
    ("endings", ENDING, (MAX_ENDINGS,)),
    ("rules", RULE, (MAX_RULES,)),
    ("ranks", np.int16, (MAX_KINDS, MAX_KINDS)),  # of a kind within another's family, from 1
    ("lists", np.int32, (LIST_ROOM,)),
    ("is_blocked", np.uint8, (MAX_CELLS,)),
    ("path_starts", np.int16, (MAX_CELLS,)),  # one more than the cell that a row of `paths` is from
    ("paths", np.int8, (PATH_BYTES,)),  # first steps, worked out as they are needed
)

STATUS = _record(
    ("generator tick score outcome", np.int64),
    ("avatar avatar_kind", np.int64),
    ("arrangement", np.int64),  # a hash of where the inert sprites are, for agents
    ("sprite_count serial pool_end free timer_count", np.int64),
    ("present", np.uint64),  # kinds that have a sprite
    ("changed changed_before", np.uint64),  # kinds that moved or were made, this tick and last
    ("work marked_count pull_count latest_kill_all", np.int64),
    ("is_shielded is_overloaded", np.bool_),
)
ROSTER = _record(("first last count disabled", np.uint16))
CELL = _record(
    ("mask", np.uint64),  # at least the kinds that reach into the cell; pruned after a false hit
    ("first", np.uint16),  # of the sprites whose top left corner is here. Fixed ones come last
)
TIMER = _record(("due rule", np.int32))

STATE = _record(
    ("status", STATUS),
    ("rosters", ROSTER, (MAX_KINDS,)),
    ("touched", np.uint8, (MAX_RULES,)),  # whether a rule may have had contacts when last run
    ("cells", CELL, (_GRID,)),
    ("timers", TIMER, (MAX_TIMERS,)),  # the next to fire is last
    ("sprites", SPRITE, (POOL,)),  # fixed ones come first
    ("holdings", np.int32, (POOL * MAX_RESOURCES,)),
    # The rest matters only within a tick.
    ("shielded", np.uint8, (MAX_RULES,)),
    ("contacts pulls", np.int64, (POOL,)),
    ("marked subjects targets", np.uint16, (4 * POOL,)),
    ("queue distances", np.int16, (MAX_CELLS,)),
)


def offset_of(record: np.dtype[Any], name: str) -> int:
    fields: Any = record.fields
    return int(fields[name][1])
