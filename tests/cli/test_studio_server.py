import json
import re
import shlex
import shutil
import socket

import numba
import pytest
from numba.core import event
from places import STORED

import pcg
from pcg.cli._web.app import create_app
from pcg.cli._web.server import listen


@pytest.fixture(scope="module")
def client():
    return create_app(["mcts:iterations=70"]).test_client()


def test_a_move_is_the_engines(client):
    fields = {"position": "4453", "agent": "mcts", "iterations": 20_000, "c": 0.5, "seed": 9}
    answer = client.post("/api/move", json=fields).json
    [choice] = pcg.move("connect4", "mcts:iterations=20000,c=0.5", positions="4453", seed=9)
    assert answer["candidates"] == [candidate._asdict() for candidate in choice.candidates]
    best = answer["tree"]["children"][0]
    assert sum(child["visits"] for child in best["children"]) == best["visits"] - 1


@pytest.mark.parametrize("agent", ["mcts", "best", "alphabeta", "random", "mcts:iterations=70"])
@pytest.mark.parametrize("position", ["", "445536"])
def test_a_moves_command_gives_the_same_figures(client, cli, agent, position):
    fields = {"position": position, "agent": agent, "iterations": 20_000, "seed": 5}
    answer = client.post("/api/move", json=fields).json
    [move] = json.loads(cli(*shlex.split(answer["command"])[1:], "--json").stdout)["moves"]
    assert (move["column"], move["candidates"]) == (answer["column"], answer["candidates"])
    assert not answer["is_timed"]


def test_a_search_that_the_clock_ends_is_repeated_by_its_count(client, monkeypatch):
    monkeypatch.setattr("pcg.cli._web.play.MAX_MS", 5)
    answer = client.post("/api/move", json={"iterations": 10_000_000}).json
    [choice] = pcg.move("connect4", answer["command"].split()[4], seed=1)
    assert answer["candidates"] == [candidate._asdict() for candidate in choice.candidates]
    assert client.post("/api/move", json={"agent": "best"}).json["is_timed"]
    timed = create_app(["mcts:ms=2"]).test_client()
    assert timed.post("/api/move", json={"agent": "mcts:ms=2"}).json["is_timed"]


def test_it_knows_when_it_is_compiling(client):
    during = []

    class Asker(event.Listener):
        def on_start(self, _):
            during.append(client.get("/api/compiling").json["is_compiling"])

        def on_end(self, _):
            pass

    with event.install_listener("numba:compile", Asker()):
        numba.njit(lambda: 1)()
    assert during == [True] and not client.get("/api/compiling").json["is_compiling"]


@pytest.mark.parametrize(
    ("game", "actions", "reason"),
    [
        ("sokoban", "N", ""),
        ("sokoban", "N" * 600, "Time ran out after 501 ticks."),
        ("missilecommand", "N" * 600, "No town is left."),
        ("frogs", "UUDD" * 100, "The avatar was killed (cause: car)."),
    ],
    ids=["unfinished", "time", "count", "death"],
)
def test_a_video_game_says_why_it_ended(client, game, actions, reason):
    number = [game["name"] for game in client.get("/api/games").json["games"]].index(game)
    frame = client.post("/api/frame", json={"game": number, "actions": actions}).json
    assert (frame["reason"], frame["time_limit"]) == (reason, 501)
    assert "Time" not in reason or len(frame["actions"]) == 501


def test_the_solver_plays_sokoban_and_a_jam_is_announced(tmp_path):
    (tmp_path / "a.xsb").write_text("######\n#    #\n#@$ .#\n#    #\n######\n")
    client = create_app(packs=[str(tmp_path / "a.xsb")]).test_client()

    def frame(actions):
        return client.post("/api/frame", json={"actions": actions}).json

    assert client.post("/api/watch", json={"actions": "U"}).json["actions"] == "UDRR"
    assert frame("URD")["is_lost"] and not frame("UR")["is_lost"]
    assert frame("DULL")["undone"] == "D"  # the wall stopped the last two


def test_levels_keep_the_numbers_of_their_pack_or_collection(tmp_path):
    pack = shutil.copytree(STORED / "pack-1", tmp_path / "pack")
    index = json.loads((pack / "levels.json").read_text())
    (pack / "levels.json").write_text(json.dumps({**index, "levels": index["levels"][1:]}))
    (collection := tmp_path / "set.xsb").write_text("#####\n#@$.#\n#####\n\n" * 3)
    sources = [STORED / "pack-1", pack, collection, f"{collection}:3"]
    games = create_app([], list(map(str, sources))).test_client().get("/api/games").json["games"]
    numbers = [[level["number"] for level in game["levels"]] for game in games]
    assert numbers[:4] == [[0, 1], [1], [1, 2, 3], [3]]
    assert len({game["name"] for game in games}) == len(games)


def test_nothing_may_frame_the_page_and_only_the_page_may_frame_the_rest(client):
    policies = [client.get(path).headers["Content-Security-Policy"] for path in ("/", "/api/games")]
    assert "frame-ancestors 'none'" in policies[0] and "frame-ancestors 'self'" in policies[1]


def test_every_agent_on_the_menu_plays(client):
    names = [agent["name"] for agent in client.get("/api/agents").json["agents"]]
    assert {"mcts:iterations=70", "best", "alphabeta", "random"} <= set(names) - {"human"}
    for name in names:
        answer = client.post("/api/move", json={"position": "112233", "agent": name})
        assert answer.json["column"] == 4 or name == "random"


@pytest.mark.parametrize("size", [3, 6])
def test_the_ucg_lesson_is_the_search_that_the_command_runs(client, size):
    steps = client.post("/api/ucg", json={"size": size, "evaluations": 600, "seed": 4}).json[
        "steps"
    ]
    run = pcg.search(f"biominoes:size={size}", "ucg", budget=600, seed=4)
    assert len(steps) == run.evaluations
    elite = [(steps[i]["cells"], steps[i]["fitness"]) for i in steps[-1]["elite"]]
    assert elite == [(member.genome.to01(), member.fitness) for member in run.population.elite()]
    choices = [(s["path"][i + 1], c["children"]) for s in steps for i, c in enumerate(s["choices"])]
    assert choices and all(chosen == children[0]["id"] for chosen, children in choices)


@pytest.mark.parametrize(
    ("route", "fields", "message"),
    [
        ("position", {"position": "4444444"}, "column 4 is full"),
        ("position", {"position": 44}, "must be text"),
        ("frame", {"game": "zelda.txt"}, "game must be a whole number"),
        ("frame", {"level": 99}, "level must be"),
        ("frame", {"actions": "UX"}, "letters of"),
        ("watch", {"agent": "my.py::Mine"}, "Unknown agent"),
        ("position", [], "JSON object"),
        ("move", {"position": "1212121"}, "finished"),
        ("move", {"iterations": 10**9}, "iterations must be"),
        ("move", {"agent": "human"}, "Unknown agent"),
        ("move", {"agent": "mcts:iterations=9999999999"}, "Unknown agent"),
        ("mcts", {"position": "x"}, "illegal"),
        ("mcts", {"c": float("nan")}, "c must be"),
        ("mcts", {"iterations": None}, "iterations must be"),
        ("alphabeta", {"depth": 6, "pruning": False}, "Lower the depth"),
        ("ucg", {"domain": "mine.py::Mine"}, "Unknown field"),
    ],
)
def test_bad_requests_are_refused_with_the_cause(client, route, fields, message):
    answer = client.post(f"/api/{route}", json=fields)
    assert answer.status_code == 400 and message in answer.json["error"]


def test_a_file_named_in_a_request_is_never_loaded(client, tmp_path):
    (plugin := tmp_path / "agent.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    assert client.post("/api/move", json={"agent": f"{plugin}::Agent"}).status_code == 400
    assert not (tmp_path / "ran").exists()
    assert client.get("/static/../app.py").status_code == 404


@pytest.mark.parametrize(
    ("data", "kind", "status"),
    [
        ('{"position": "' + " " * 20_000 + '"}', "application/json", 413),
        ("[" * 5000, "application/json", 400),
        ("{", "application/json", 400),
        ("{}", "text/plain", 415),
    ],
    ids=["large", "deep", "cut short", "not JSON"],
)
def test_oversized_and_malformed_bodies_are_refused(client, data, kind, status):
    answer = client.post("/api/position", data=data, content_type=kind)
    assert answer.status_code == status and answer.json["error"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "127.0.0.1:8765", "Origin": "http://127.0.0.1:8765"}, 200),
        ({"Host": "example.test"}, 403),
        ({"Host": "localhost.example.test"}, 403),
        ({"Host": "localhost:1", "Origin": "http://localhost:2"}, 403),
        ({"Origin": "http://example.test"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_only_its_own_host_and_origin_are_served(client, headers, status):
    assert client.post("/api/position", json={}, headers=headers).status_code == status
    assert client.get("/api/agents", headers=headers).status_code == status


def test_it_binds_to_loopback_and_names_a_port_that_is_taken(cli):
    server = listen(create_app(), 0)
    try:
        assert server.socket.family == socket.AF_INET and server.effective_host == "127.0.0.1"
        result = cli("studio", "--no-open", "--port", server.effective_port)
        assert result.exit_code == 1 and re.search(r"Cannot listen.*--port", result.stderr)
    finally:
        server.close()


def test_an_agent_carries_on_a_video_game_as_the_engine_plays_it(client):
    menu = client.get("/api/games").json
    place = {"game": [game["name"] for game in menu["games"]].index("zelda"), "level": 1}
    actions = client.post("/api/watch", json={**place, "actions": "DD"}).json["actions"]
    frame = client.post("/api/frame", json={**place, "actions": actions}).json
    replay = pcg.replay("zelda", actions, level=1, seed=1)
    assert actions.startswith("DD") and frame["actions"] == actions != "DD"
    assert (frame["score"], frame["winner"]) == (replay.score[-1], replay.winner)


def test_the_studio_leaves_a_busy_port_even_where_it_could_be_shared(monkeypatch):
    def share_as_windows_does(server):
        server.socket.setsockopt(
            socket.SOL_SOCKET, getattr(socket, "SO_REUSEPORT", socket.SO_REUSEADDR), 1
        )

    monkeypatch.setattr("waitress.wasyncore.dispatcher.set_reuse_addr", share_as_windows_does)
    with socket.create_server(("127.0.0.1", 0), reuse_port=hasattr(socket, "SO_REUSEPORT")) as busy:
        monkeypatch.setattr("pcg.cli._web.server.USUAL_PORT", port := busy.getsockname()[1])
        server = listen(create_app(), None)
        server.close()
    assert int(server.effective_port) != port and server.effective_host == "127.0.0.1"
