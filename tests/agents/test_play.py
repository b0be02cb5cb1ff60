"""`pcg move` and `pcg play`, and users' own games and agents."""

import copy
import csv
import inspect
import json
import pickle
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from manual import examples
from naive_games import Maze, NaiveConnect4, Pig
from scipy.stats import binomtest

import pcg
from pcg._games.connect4.game import Connect4
from pcg._games.positions import read_positions
from pcg._games.user import game_from


def test_move_prints_the_promised_json(cli):
    result = cli("move", "connect4", "--agent", "mcts:iterations=900", "--position", "", "--json")
    [entry] = json.loads(result.stdout)["moves"]
    assert (entry["position"], entry["iterations"]) == ("", 900) and entry["seconds"] > 0
    assert entry["column"] == max(entry["candidates"], key=lambda c: c["visits"])["move"]


@pytest.mark.parametrize("agent", ["mcts", "alphabeta", "best:iterations=999", "random"])
def test_a_seed_repeats_a_move_whatever_came_before(agent):
    alone = pcg.move("connect4", agent, positions="4453", seed=5)[0]
    later = pcg.move("connect4", agent, positions=["44", "4453"], seed=5)[1]
    assert (alone.move, alone.candidates) == (later.move, later.candidates)


@pytest.mark.parametrize("agent", ["mcts", "alphabeta", "best", "best:iterations=40"])
def test_search_agents_win_and_block(agent):
    choices = pcg.move("connect4", agent, positions=["112233", "11223", "121314"], seed=1)
    assert [choice.move for choice in choices] == [4, 4, 1]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--position", "4444444"], "illegal at move 7: column 4 is full"),
        (["--position", "480"], "illegal at move 2: '8' is not a column"),
        (["--position", "44 53"], "illegal at move 3"),
        (["--position", "1212121"], "finished: X has won"),
        (["--position", "12121213"], "already finished"),
        (["--position", "547125662261271266215743771576315353334444"], "finished: it is a draw"),
        ([], "--position"),
        (["--positions", "none.txt"], "Cannot read none.txt"),
        (["--position", "", "--agent", "mtcs"], "Did you mean 'mcts'"),
        (["--position", "", "--agent", "mcts:iterations=0"], "iterations must be"),
        (["--position", "", "--agent", "mcts:ms=nan"], "ms must be"),
        (["--position", "", "--agent", "mcts:rollout=wise"], "random, tactical"),
        (["--position", "", "--agent", "alphabeta:depth=1.5"], "depth must be"),
    ],
)
def test_bad_input_is_named(cli, words, message):
    result = cli("move", "connect4", *words)
    assert result.exit_code == 2 and message in result.stderr


@pytest.mark.parametrize(
    "data",
    [
        b'4453\n""\n12\n',
        '\ufeffWeek 3 positions\r\n\r\n 4453 \r\n""\r\n12'.encode("utf-16-le"),
        b'# mine\n4 4 5 3  # sharp\n""\n1,2\n,,\n',
        b'Position\n"4453"\n""\n12;;\n',
        b'name,position\n"first\n\n# second line",4453\nb,""\n"c ""x""",12\n',
        b'"long\r\nname";moves\r\na;4453\r\n# a note\r\nb;""\r\nc;12',
        b'Openings\nset;Moves;score\na;4453;1\nb;"";0\nc;12;-1\n',
    ],
)
def test_a_file_of_positions_as_people_save_it(tmp_path, data):
    (file := tmp_path / "p.txt").write_bytes(data)
    assert [c.position for c in pcg.move("connect4", "random", positions=file)] == [
        "4453",
        "",
        "12",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("44xyz\n12\n", "line 1"),
        ("12\n\n1212121\n", "line 3"),
        ("\n", "no position"),
        ("game,moves\na,44\nb,4453\nTotal,6\n", "line 4: 'Total' sums up"),
        ("name,position\na,44\nb,\n", "line 3: the position in column 2 is empty"),
        ("id,position\n1,44\n2\n", "line 3: the position in column 2 is empty"),
        ('position,note\n44,"open\n12,b\n', "line 2: .* closing quote"),
    ],
)
def test_a_bad_line_is_not_passed_over(tmp_path, text, message):
    (file := tmp_path / "p.txt").write_text(text)
    with pytest.raises(pcg.InputError, match=message):
        pcg.move("connect4", "random", positions=file)


@given(
    st.lists(st.tuples(st.text('a1 ,;"\n#', max_size=6), st.sampled_from(["4", "12"])), min_size=1),
    st.sampled_from(",;\t"),
)
def test_any_table_that_the_csv_module_writes_is_read_back(tmp_path_factory, rows, separator):
    with (path := tmp_path_factory.getbasetemp() / "table.csv").open("w", newline="") as file:
        table = [("name", "position"), *((f"n{name}", position) for name, position in rows)]
        csv.writer(file, delimiter=separator).writerows(table)
    assert list(read_positions(Connect4(), path).values()) == [position for _, position in rows]


@given(st.text('4 ,;|"\n\r#x', max_size=30))
def test_a_damaged_table_is_read_or_refused(tmp_path_factory, text):
    (path := tmp_path_factory.getbasetemp() / "damaged.csv").write_text("a,moves\n" + text)
    with suppress(pcg.InputError):
        assert all(read_positions(Connect4(), path).values())


def test_move_takes_every_position_and_names_an_idle_option(cli, caplog):
    words = "move", "connect4", "--json", "--agent", "mcts:iterations=9,reuse=true"
    Path("a.txt").write_text("1\n2\n")
    Path("b.txt").write_text("3\n")
    for more in (
        ["--position=1", "--position=2", "--position=3"],
        ["--positions=a.txt", "--positions=b.txt"],
    ):
        moves = json.loads(cli(*words, *more).stdout)["moves"]
        assert [move["position"] for move in moves] == ["1", "2", "3"]
    assert "reuse does nothing" in caplog.text


def test_a_match_alternates_colours_and_its_figures_follow_from_its_games():
    match = pcg.play("connect4", "mcts:iterations=8", episodes=40, opening=2, seed=1)
    winners = [NaiveConnect4().winner("".join(map(str, e.moves))) for e in match.episodes]
    wins, summary = sum(w == i % 2 for i, w in enumerate(winners)), match.summary()
    assert 20 < wins == summary["wins"] < 40
    assert summary["score_mean"] == (wins + winners.count(None) / 2) / 40
    assert summary["ticks_mean"] == sum(len(e.moves) for e in match.episodes) / 40
    wilson = binomtest(wins, 40).proportion_ci(method="wilson")
    assert summary["win_rate_interval"] == pytest.approx(tuple(wilson))
    openings = [tuple(e.moves[:2]) for e in match.episodes]
    assert openings[::2] == openings[1::2] and len(set(openings)) > 9
    assert pcg.play("connect4", "mcts:iterations=8", episodes=40, opening=2, seed=1) == match


@pytest.mark.slow
def test_best_beats_plain_mcts(cli):
    agents = "--agent", "best:iterations=3000", "--opponent", "mcts:iterations=3000"
    result = cli("play", "connect4", *agents, "--episodes", 30, "--seed", 1, "--json")
    assert json.loads(result.stdout)["score_mean"] > 0.7


def test_people_play_at_the_terminal(cli):
    result = cli("play", "connect4", "--opponent", "human", typed="1\n2\nx\n\n1\n2\n1\n2\n1\n")
    assert result.exit_code == 0
    for text in ("'x' is not a column", "X O . . . . .", "X wins.", "won 1, drew 0, lost 0"):
        assert text in result.stdout


@pytest.mark.parametrize("typed", ["4\nquit\n", "4\n"])
def test_leaving_a_game_keeps_the_json_whole(cli, typed):
    result = cli("play", "connect4", "--opponent", "random", "--json", typed=typed)
    assert result.exit_code == 1 and json.loads(result.stdout)["episodes"] == 0


def test_the_examples_in_the_docs_play(cli):
    blocks = examples("games.md", "Your own game") + examples("games.md", "Your own agent")
    Path("mine.py").write_text("\n".join(blocks))
    for agent in ("alphabeta", "best", "mcts:iterations=3000"):
        assert pcg.move("mine.py::Nim:counters=11", agent, positions="1", seed=1)[0].move == 2
    assert pcg.move("connect4", "mine.py::Greedy", positions="112233")[0].move == 4
    match = pcg.play("mine.py::Nim", "alphabeta", "mine.py::Greedy", episodes=6, seed=1)
    assert match.summary()["wins"] == 6


def faulty(**methods):
    return type("Faulty", (Maze,), methods)


@pytest.mark.parametrize("agent", ["mcts", "alphabeta", "mcts:rollout=tactical"])
@pytest.mark.parametrize(
    ("game", "message"),
    [
        (faulty(winner=lambda self, state: 1 / 0), r"ZeroDivisionError.*test_play.py"),
        (faulty(winner=lambda self, state: "X"), "winner returned 'X'"),
        (faulty(mover=None), "lacks the methods mover"),
        (faulty(players=3), "1 or 2 players"),
        (faulty(moves=lambda self, state: range(5000)), "limit is 4,096"),
        (faulty(moves=lambda self, state: [[1]], play=lambda s, state, m: state), "unhashable"),
        (faulty(play=lambda self, state, move: None), "must return the next state"),
        (
            faulty(start=lambda self: [0, 0], play=lambda self, s, m: s.append(s.pop() + 1) or s),
            "leave its state as it was",
        ),
    ],
)
def test_a_faulty_game_is_named(game, message, agent):
    with pytest.raises(pcg.InputError, match=message):
        pcg.move(game, agent)


def test_agents_and_games_that_do_not_fit_are_refused():
    class Cheat:
        def choose(self, game, state, rng):
            return 9

    for arguments, message in [
        (("connect4", Cheat), "chose 9"),
        (("connect4", Pig), "not an agent"),
        ((Pig, "alphabeta"), "two players without chance"),
        ((Pig, "random", "random"), "for one player"),
    ]:
        with pytest.raises(pcg.InputError, match=message):
            pcg.play(*arguments)


def test_an_endless_game_is_a_draw():
    endless = faulty(moves=lambda self, state: ["a"])
    [episode] = pcg.play(endless, "random").episodes
    assert (episode.result, len(episode.moves)) == ("draw", 10_000)
    assert pcg.move(endless, "mcts:iterations=5")[0].move == "a"


class Endless:
    players = 1

    def start(self):
        return 0

    def moves(self, state):
        return [1, 2] if state < 10**9 else []

    def play(self, state, move):
        return state + move

    def winner(self, state):
        return True


@pytest.mark.parametrize(("depth", "moves"), [(10, 500), (1000, 0)])
def test_a_game_with_no_end_in_sight_is_cut_short_and_says_so(monkeypatch, caplog, depth, moves):
    monkeypatch.setattr("pcg._games.user.MAX_IDLE_MOVES", 1000)
    summary = pcg.play(Endless, f"mcts:iterations=2,depth={depth}", episodes=2, seed=1).summary()
    assert (summary["cut_short"], summary["ticks_mean"]) == (2, moves)
    assert f"cut short after {moves} moves" in caplog.text


def test_a_long_game_goes_on_while_its_score_changes(monkeypatch):
    monkeypatch.setattr("pcg._games.user.MAX_IDLE_MOVES", 1000)
    methods = {"score": lambda _, state: state, "moves": lambda _, state: [1] * (state < 600)}
    summary = pcg.play(type("Long", (Endless,), methods), "mcts:iterations=2").summary()
    assert (summary["wins"], summary["cut_short"]) == (1, 0)


def test_a_game_that_reaches_the_most_moves_is_reported(cli):
    Path("endless.py").write_text(inspect.getsource(Endless))
    assert "Cut short" in cli("play", "endless.py::Endless", "--agent", "random").stdout


def test_a_users_game_can_be_copied():
    game = game_from(Endless)
    for twin in copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game)):
        assert twin.play(3, 2) == 5 and twin._plugin.players == 1


def test_an_estimate_is_forgiven_its_rounding_and_no_more():
    game = game_from(type("Guess", (Endless,), {"estimate": lambda _, state: state}))
    assert (game.estimate(1.0000000000000002), game.estimate(-1 - 1e-12)) == (1, -1)
    for wrong in 1.01, float("nan"):
        with pytest.raises(pcg.InputError, match="from -1 to 1"):
            game.estimate(wrong)


def test_games_that_repeat_do_not_narrow_an_interval():
    first = type("First", (), {"choose": lambda self, game, state, rng: game.moves(state)[0]})
    few, many = (pcg.play("connect4", first, first, episodes=n).summary() for n in (2, 40))
    assert few["win_rate_interval"] == many["win_rate_interval"]
