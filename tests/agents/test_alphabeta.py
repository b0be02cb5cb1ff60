import random
from itertools import product

import pytest
from naive_games import Maze, random_position

import pcg
from pcg._agents.alphabeta import AlphaBeta
from pcg._games.connect4.game import Connect4
from pcg._games.positions import open_position
from pcg.cli._web import alphabeta_trace

SWITCHES = ("pruning", "deepening", "killers", "table")
EVERY_SETTING = [dict(zip(SWITCHES, on, strict=True)) for on in product([True, False], repeat=4)]


def minimax(game, state, us, depth, ply=0):
    if not (moves := game.moves(state)):
        return {None: 0, us: 10 - ply / 100}.get(game.winner(state), ply / 100 - 10)
    if ply == depth:
        return game.estimate(state) * (-1 if us else 1)
    values = [minimax(game, game.play(state, move), us, depth, ply + 1) for move in moves]
    return max(values) if game.mover(state) == us else min(values)


@pytest.mark.parametrize("settings", EVERY_SETTING)
def test_no_option_changes_the_minimax_value(settings):
    for seed in range(25):
        game, depth = Maze(seed), 1 + seed % 7
        start, us = game.start(), game.mover(game.start())
        [choice] = pcg.move(game, AlphaBeta(depth=depth, **settings), seed=seed)
        value = minimax(game, start, us, depth)
        assert minimax(game, game.play(start, choice.move), us, depth, 1) == value
        assert choice.candidates[0].value == pytest.approx((max(-1, min(1, value)) + 1) / 2)


def test_plain_minimax_visits_every_node_and_each_refinement_saves_some():
    def nodes(*switches, depth=7):
        agent = AlphaBeta(depth=depth, **{name: name in switches for name in SWITCHES})
        return sum(c.iterations for c in pcg.move("connect4", agent, positions=positions, seed=1))

    positions = [""]
    assert nodes(depth=5) == 7 + 49 + 343 + 2401 + 16807
    positions = [random_position(random.Random(seed), 8) for seed in range(10)]
    assert nodes() > 10 * nodes("pruning")
    assert nodes("pruning") > nodes("pruning", "killers") > nodes("pruning", "killers", "table")


def test_it_proves_a_win_and_a_loss():
    win, loss = pcg.move("connect4", "alphabeta:depth=6", positions=["4455", "44553"])
    assert win.move in (3, 6) and win.candidates[0].proof == "win"
    assert {candidate.proof for candidate in loss.candidates} == {"loss"}


@pytest.mark.parametrize("nodes", [1, 5, 1000])
@pytest.mark.parametrize("more", ["", ",deepening=false"])
def test_a_budget_of_nodes_is_kept(nodes, more):
    [choice] = pcg.move("connect4", f"alphabeta:iterations={nodes}{more}", positions="444444")
    assert choice.iterations == nodes and choice.move in (1, 2, 3, 5, 6, 7)


@pytest.mark.parametrize("orders", [False, True])
def test_the_trace_is_the_search_and_its_cut_offs_are_sound(orders):
    game, agent = Connect4(), AlphaBeta(depth=4, deepening=False, killers=orders, table=orders)
    trace = alphabeta_trace.record(agent, game, open_position(game, "4453"), 3)
    [choice] = pcg.move("connect4", agent, positions="4453", seed=3)
    assert (trace["column"], trace["nodes"]) == (choice.move, choice.iterations)
    stack = [{"values": []}]
    for event in trace["events"]:
        if "move" in event:
            stack.append({**event, "values": []})
            continue
        node, is_max = stack.pop(), len(stack) % 2 == 0
        stack[-1]["values"].append(event["value"])
        if event["source"] == "searched":
            assert len(node["values"]) + len(event["skipped"]) == 7
            assert event["value"] == (max if is_max else min)(node["values"])
        if event["skipped"]:
            alpha, beta = node["window"]
            assert event["value"] >= beta if is_max else event["value"] <= alpha
    assert trace["value"] == max(stack[0]["values"]) and trace["nodes"] < trace["unpruned_nodes"]
