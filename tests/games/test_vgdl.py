"""The engine against GVGAI's recorded play, and against its specification where that is silent."""

import copy
import csv
import json
import math
import pickle
import random
import subprocess
import sys
from collections import Counter

import gymnasium.utils.env_checker
import numpy as np
import pytest
from PIL import Image
from places import STORED
from video_games import game_text, load, random_game

import pcg
from pcg._agents.mcts import MCTS
from pcg._games import world
from pcg._games.vgdl import analysis
from pcg._games.vgdl.files import built_in_games, level_paths, open_game
from pcg._games.vgdl.game import _kernels, status_of
from pcg._games.vgdl.pictures import states_of
from pcg._kernels.jit import compiled
from pcg._kernels.random import generator

WINS = json.loads((STORED / "wins.json").read_text())


@pytest.mark.slow
def test_every_recorded_trace_is_matched_tick_for_tick(shared):
    files = sorted((shared / "vgdl" / "traces").glob("*.jsonl"))
    traces = [json.loads(line) for file in files for line in file.read_text().splitlines()]
    assert len(traces) >= 980
    for trace in traces:
        name = trace["game"], trace["level"], trace["trace"]
        game = open_game(shared / "vgdl" / "games" / f"{name[0]}.txt", name[1], warns=False)
        rows = []
        for state in states_of(game, trace["seed"], trace["actions"]):
            rows.append((game.score(state), *game._avatar_place(state), game._live_count(state)))
        first = (0, *(trace["init"][key] for key in "xyn"))
        wanted = [first, *zip(*(trace[key] for key in ("score", "x", "y", "n")), strict=True)]
        assert len(rows) == len(wanted) and np.allclose(rows, wanted, rtol=0, atol=2e-4), name
        sums = {}
        for kind, x, y in game.sprites(state):
            sums[kind] = np.add(sums.get(kind, 0), np.round(np.multiply((x, y), trace["block"])))
        assert {kind: total.tolist() for kind, total in sums.items()} == trace["possum"], name
        assert Counter(kind for kind, _, _ in game.sprites(state)) == trace["counts"], name
        assert (game._verdict(state), not game.moves(state)) == (trace["winner"], trace["ended"]), (
            name
        )


def play_randomly(machine, scratch, rng, results):
    for episode in range(len(results)):
        world.copy_state(machine, 0, 1, rng)
        while world.outcome_of(machine, 1) == world.PLAYING:
            world.advance(machine, 1, world.random_action(machine, 1, scratch, rng))
            results[episode, 2] += 1
        results[episode, 0] = world.outcome_of(machine, 1) == 0
        results[episode, 1] = world.score_of(machine, 1)


@pytest.mark.slow
def test_random_play_agrees_with_gvgais_within_sampling_error(shared):
    with (shared / "vgdl" / "random_play.csv").open() as file:
        rows = list(csv.DictReader(file))
    errors = {}
    for row in rows:
        game = open_game(shared / "vgdl" / "games" / f"{row['game']}.txt", 0, warns=False)
        simulator, results = game._simulator(2), np.zeros((400, 3))
        simulator.load(game._start)
        arguments = simulator.world, np.zeros(8, np.int32), generator(1), results
        compiled(play_randomly, *arguments)(*arguments)
        wins = float(row["win_rate"])
        theirs = [(wins, math.sqrt(wins * (1 - wins)))]
        theirs += [(float(row[f"{k}_mean"]), float(row[f"{k}_sd"])) for k in ("score", "ticks")]
        for i, (mean, deviation) in enumerate(theirs):
            spread = max(deviation, results[:, i].std(), 1e-3) * math.sqrt(
                1 / int(row["n"]) + 1 / 400
            )
            errors[row["game"], i] = (results[:, i].mean() - mean) / spread
    assert not {name: z for name, z in errors.items() if abs(z) > 4}
    assert np.mean(np.square([*errors.values()])) < 1.3


def ending(text, level, actions):
    game = load(text, level)
    *_, state = states_of(game, 1, actions)
    return game._verdict(state), int(status_of(state)["tick"])


PICKUPS = "g > Immovable;  a >;  b >;c > Immovable"


@pytest.mark.parametrize(
    ("endings", "expected"),
    [
        ("SpriteCounter stype=a win=True", ("win", 3)),
        ("SpriteCounter stype=g limit=2", ("lose", 1)),
        ("SpriteCounter stype=g limit=9 win=tRUE", ("win", 1)),
        ("SpriteCounterMore stype=c limit=3 win=True", ("win", 2)),
        ("SpriteCounterMore stype=c limit=5", ("none", 6)),
        ("MultiSpriteCounter stype1=a stype2=b limit=1 win=True", ("win", 2)),
        ("MultiSpriteCounter stype1=g stype3=c limit=3", ("none", 6)),  # always 4
        ("MultiSpriteCounter stype1=g stype3=c limit=3 min=True", ("lose", 1)),
        ("MultiSpriteCounter stype1=a stype2=a limit=2", ("lose", 1)),
        ("MultiSpriteCounterSubTypes stype1=g limit=2 subTypesNum=2 win=True", ("win", 1)),
        ("MultiSpriteCounterSubTypes stype1=g limit=2 subTypesNum=1", ("none", 6)),
        ("MultiSpriteCounterSubTypes stype1=g limit=1 subTypesNum=1", ("lose", 2)),
        ("Timeout limit=4 win=True", ("win", 5)),
        ("Timeout limit=2;SpriteCounter stype=g win=True", ("lose", 3)),
        ("SpriteCounter stype=g win=True;Timeout limit=2", ("win", 3)),
    ],
)
def test_terminations(endings, expected):
    text = game_text(PICKUPS, "g avatar > transformTo stype=c", endings)
    assert ending(text, "Aaba  c", "RRRNNN") == expected


def test_a_game_is_lost_after_2001_ticks_unless_just_won():
    assert ending(game_text(), "A", "N" * 3000) == ("lose", 2001)
    assert ending(game_text(endings="Timeout limit=2000 win=True"), "A", "N" * 3000) == (
        "win",
        2001,
    )


def test_a_dead_avatar_is_not_counted_but_is_charged_for_each_killer():
    text = game_text("a > Immovable", "avatar a > killSprite scoreChange=-1", mapping="a > a a")
    game = load(text, "Aa")
    assert [game.score(state) for state in states_of(game, 1, "RLL")] == [0, -2, -4, -6]
    assert ending(text + "    SpriteCounter stype=avatar\n", "Aa", "NR") == ("lose", 2)


def test_a_sight_chaser_sees_only_along_its_heading():
    def first_steps(level):
        game = load(game_text("a > LOSChaser stype=avatar cons=2"), level)
        for seed in range(0, 4_000_000, 99_991):
            xs = [game.sprites(state)[0][1] for state in states_of(game, seed, "NNNN")]
            yield xs[3] - xs[2], xs[4] - xs[3]

    assert set(first_steps("a        A")) == {(1, 1), (-1, -1), (0, 0)}


def test_an_avalanche_ends_the_game_and_does_not_hang(caplog):
    text = game_text("a > Passive", "a a > cloneSprite repeat=900")
    assert ending(text.replace("a > a", "a > a a"), "Aa", "N" * 50) == ("none", 1)
    assert "too much happened" in caplog.text


def snapshot(game, state):
    live = game._live_sprites(state)
    fields = live[["kind", "x", "y", "facing_x", "facing_y", "health"]].tolist()
    return sorted(fields), status_of(state)[["generator", "score", "outcome"]].tolist()


@pytest.mark.slow
def test_a_copy_follows_its_original_and_no_short_cut_changes_a_game(monkeypatch):
    for seed in range(50):
        rng = random.Random(seed)
        text, level = random_game(rng)
        try:
            game = load(text, level)
        except pcg.InputError:
            continue
        with monkeypatch.context() as patch:
            patch.setattr(analysis, "inert_kinds", lambda game: set())
            plain = load(text, level)
        simulator, actions = game._simulator(2), rng.choices("ULDRSN", k=25)
        slow, states = plain._begin(seed), list(states_of(game, seed, actions))
        for state, action, after in zip(states, actions, states[1:], strict=False):
            if status_of(after)["work"] > 20_000:
                break
            record = plain._view(slow)  # every rule is due, and every cell may hold anything
            record["touched"][:200], record["cells"]["mask"][:200] = 1, 2**64 - 1
            record["status"]["changed"] = record["status"]["present"] = 2**64 - 1
            slow = plain._step(slow, action)
            assert snapshot(plain, slow) == snapshot(game, after), seed
            simulator.load(state)
            arguments = simulator.world, generator(0), "ULDRSN".index(action)
            compiled(copy_and_advance, *arguments)(*arguments)
            copy = game._packed[: _kernels().save(simulator.world, 1, game._packed)].tobytes()
            assert snapshot(game, copy) == snapshot(game, after), seed


def copy_and_advance(machine, rng, action):
    world.copy_state(machine, 0, 1, rng)
    machine.states[1].status.generator = machine.states[0].status.generator
    world.advance(machine, 1, action)


def test_a_planner_cannot_foresee_the_real_draws():
    game = open_game(built_in_games()["butterflies"], 0)
    *_, state = states_of(game, 1, "NNN")  # they choose their headings in the next tick
    real = game.sprites(game._step(state, "N"))
    assert real == game.sprites(game._step(state, "N"))
    guesses = [game.sprites(game.play(state, "N", random.Random(seed))) for seed in range(20)]
    assert guesses.count(real) < 3
    other = game._seeded(state, 99)
    player = MCTS(iterations=99).player(game)
    assert player.decide(state, [], generator(1)) == player.decide(other, [], generator(1))


@pytest.mark.parametrize("name", built_in_games())
def test_each_built_in_level_can_be_won_and_lost(name, caplog):
    assert len(WINS[name]) == len(level_paths(built_in_games()[name]))
    for level, actions in enumerate(WINS[name]):
        assert pcg.replay(name, actions, level=level, seed=1).winner == "win"
        assert pcg.play(name, "random", level=level, episodes=5, seed=1).summary()["losses"]
    assert "Warning" not in caplog.text


def test_play_and_replay_agree_and_draw_the_episode(cli):
    options = "missilecommand", "--level", 1, "--json"
    pictures = "--gif", "a.gif", "--png", "a.png"
    played = cli("play", *options, "--agent", "mcts:iterations=200", "--seed", 1, *pictures)
    summary = json.loads(played.stdout)
    seed, actions = summary["replay"]["seed"], summary["replay"]["actions"]
    result = json.loads(cli("replay", *options, "--seed", seed, "--actions", actions + "NN").stdout)
    assert (result["winner"], summary["win_rate"]) == ("win", 1)
    assert (result["score"][-1], len(result["n"])) == (summary["score_mean"], summary["ticks_mean"])
    assert result["n"][-1] == sum(result["counts"].values())
    with Image.open("a.gif") as gif, Image.open("a.png") as png:
        assert gif.n_frames == len(actions) + 1
        gif.seek(gif.n_frames - 1)
        assert np.abs(np.array(gif.convert("RGB"), int) - np.array(png)).mean() < 3


def test_a_person_plays_a_video_game_at_the_terminal(cli):
    result = cli("play", "sokoban", typed="n\nx\n" + "\n".join(WINS["sokoban"][0].lower()) + "\n")
    assert "w.A.c.o.w" in result.stdout and "You won" in result.stdout


@pytest.mark.filterwarnings("error")
def test_the_gymnasium_environment_passes_its_checker_and_replays():
    env = pcg.environment("zelda", 1, render_mode="rgb_array")
    gymnasium.utils.env_checker.check_env(env.unwrapped)
    cells, _ = env.reset(seed=1)
    assert cells[env.unwrapped.sprite_types.index("key"), 1, 1] == 1
    steps = [env.step("NUDLRS".index(action)) for action in WINS["zelda"][1]]
    scores = pcg.replay("zelda", WINS["zelda"][1], level=1, seed=1).score
    assert np.cumsum([step[1] for step in steps]).tolist() == scores
    assert steps[-1][2:4] == (True, False) and steps[-1][4]["winner"] == "win"


@pytest.mark.parametrize("copier", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_of_an_environment_continues_the_same_episode(copier):
    env = pcg.environment("butterflies", render_mode="rgb_array")
    env.reset(seed=1)
    env.step(4), env.render()
    twin = copier(env)
    ahead, behind = ([e.step(n % 5)[0].tobytes() for n in range(30)] for e in (env, twin))
    assert ahead == behind and len(set(ahead)) > 9 and (env.render() == twin.render()).all()
    assert env.reset()[0].tobytes() == twin.reset()[0].tobytes()
    assert env.unwrapped._state == twin.unwrapped._state


def test_gymnasium_makes_the_environment_by_its_id():
    assert "key" in gymnasium.make("pcg/VGDL-v0", game="zelda").unwrapped.sprite_types


@pytest.mark.parametrize("first", ["pcg", "gymnasium"])
def test_the_id_is_registered_whichever_is_imported_first(first):
    script = (
        f"import sys, {first}; assert len({{'pcg', 'gymnasium', 'numba'}} & set(sys.modules)) == 1;"
        "import pcg, gymnasium; gymnasium.spec('pcg/VGDL-v0')"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_actions_after_the_end_are_reported(caplog):
    win = WINS["zelda"][1]
    pcg.replay("zelda", win + "NN", level=1, seed=1)
    assert f"after {len(win)} of the {len(win) + 2} actions" in caplog.text


def test_a_pile_that_kills_its_own_kind_costs_in_proportion_to_its_size():
    def work(pile):
        mapping = "p > " + "a " * pile
        game = load(game_text("a > Immovable", "avatar a > killAll stype=a", mapping=mapping), "Ap")
        state = game._step(game._begin(0), "R")
        assert [name for name, _, _ in game.sprites(state)] == ["avatar"]
        return status_of(state)["work"]

    assert work(200) < 2.2 * work(100)
