"""The backend of an air-hockey game: 60 ticks a second, with rollback.

Carom keeps no state, so a saved game is just the bodies of an earlier answer.
Units are metres and seconds.
"""

import json
import math
import os
import statistics
import sys
import time
from dataclasses import dataclass, replace
from http.client import HTTPConnection, HTTPSConnection
from typing import Any
from urllib.parse import urlsplit

Body = dict[str, Any]
Point = tuple[float, float]

DT = 1 / 60
TICKS = 180
MALLET_SPEED = 2.0
TABLE = {"min_x": 0, "min_y": 0, "max_x": 2, "max_y": 1}
PUCK_CATEGORY = 2
PUCK = {"id": "puck", "x": 1, "y": 0.5, "radius": 0.03, "restitution": 0.9,
        "category": PUCK_CATEGORY}
MALLET = {"radius": 0.05, "immovable": True}
GOAL = {"y": 0.5, "radius": 0.12, "kind": "sensor", "mask": PUCK_CATEGORY}
SCORER = {"left goal": "right", "right goal": "left"}


@dataclass(frozen=True)
class Input:
    """From this tick on, the player's mallet heads for the target."""
    tick: int
    player: str
    target: Point
    delay: int = 0  # ticks spent on the network


@dataclass(frozen=True)
class State:
    bodies: list[Body]
    targets: dict[str, Point]
    score: dict[str, int]


START = State(
    bodies=[
        PUCK,
        {**MALLET, "id": "left", "x": 0.7, "y": 0.5},
        {**MALLET, "id": "right", "x": 1.7, "y": 0.3},
        {**GOAL, "id": "left goal", "x": 0},
        {**GOAL, "id": "right goal", "x": 2},
    ],
    targets={},
    score={"left": 0, "right": 0},
)

# A real game reads these from its players' sockets.
INPUTS = [
    Input(10, "left", (0.95, 0.5)),  # a shot at the open goal
    Input(18, "right", (1.7, 0.5), delay=15),  # a save, heard after the goal
    Input(25, "left", (0.7, 0.2)),  # which leaves the rebound a clear path
    Input(70, "right", (1.05, 0.56)),  # a glancing blow, off the rails
]


class Carom:
    """One connection, kept open, so that no tick waits for a handshake."""

    def __init__(self, url: str) -> None:
        parts = urlsplit(url)
        connect = HTTPSConnection if parts.scheme == "https" else HTTPConnection
        self.connection = connect(parts.netloc, timeout=5)
        self.path = parts.path.rstrip("/") + "/v1/scene/step"

    def step(self, bodies: list[Body]) -> Any:
        request = {"bodies": bodies, "bounds": TABLE, "dt": DT,
                   "damping": 0.1, "event_types": ["enter"]}
        self.connection.request("POST", self.path, json.dumps(request),
                                {"Content-Type": "application/json"})
        response = self.connection.getresponse()
        answer = json.load(response)
        if response.status != 200:
            sys.exit(f"{response.status}: {answer['detail']}")
        if answer["stopped"] != "done":
            sys.exit(f"the tick stopped at {answer['stopped']}")
        return answer


def steer(mallet: Body, target: Point) -> Body:
    """Set the velocity, not the position: a mallet that jumps hits nothing."""
    dx, dy = target[0] - mallet["x"], target[1] - mallet["y"]
    duration = max(DT, math.hypot(dx, dy) / MALLET_SPEED)
    return {**mallet, "vx": dx / duration, "vy": dy / duration}


def advance(carom: Carom, state: State, inputs: list[Input]) -> State:
    """Play one tick. The old state stays as it was, to roll back to."""
    targets = state.targets | {i.player: i.target for i in inputs}
    answer = carom.step([
        steer(body, targets[body["id"]]) if body["id"] in targets else body
        for body in state.bodies
    ])
    bodies, score = answer["bodies"], dict(state.score)
    if answer["events"]:  # the puck entered a goal
        score[SCORER[answer["events"][0]["b_id"]]] += 1
        bodies[0] = PUCK
    return State(bodies, targets, score)


class Match:
    def __init__(self, carom: Carom) -> None:
        self.carom = carom
        self.inputs: list[Input] = []
        self.history = [START]  # history[n] is the state before tick n

    def play(self, tick: int, arrived: list[Input]) -> State:
        """Play this tick, after replaying any that a late input changes."""
        self.inputs += arrived
        first = min([tick] + [i.tick for i in arrived])
        del self.history[first + 1:]
        for n in range(first, tick + 1):
            due = [i for i in self.inputs if i.tick == n]
            self.history.append(advance(self.carom, self.history[-1], due))
        return self.history[-1]


def arrivals(inputs: list[Input], tick: int) -> list[Input]:
    return [i for i in inputs if i.tick + i.delay == tick]


def main() -> None:
    carom = Carom(os.environ.get("CAROM_URL", "http://127.0.0.1:8080"))
    live, score, latencies = Match(carom), START.score, []
    start = time.perf_counter()
    for tick in range(TICKS):
        time.sleep(max(0, start + tick * DT - time.perf_counter()))
        arrived = arrivals(INPUTS, tick)
        began = time.perf_counter()
        state = live.play(tick, arrived)
        latencies.append(1000 * (time.perf_counter() - began))
        for late in (i for i in arrived if i.delay):
            print(f"tick {tick}: rolled back to tick {late.tick}")
        if state.score != score:
            score = state.score
            print(f"tick {tick}: left {score['left']}, right {score['right']}")

    on_time, undelayed = Match(carom), [replace(i, delay=0) for i in INPUTS]
    for tick in range(TICKS):
        on_time.play(tick, arrivals(undelayed, tick))
    if live.history != on_time.history:
        sys.exit("the replay differs from a match with every input on time")
    print(f"all {TICKS} ticks have the bits of a match with no late input")
    print(f"latency per tick: median {statistics.median(latencies):.2f} ms, "
          f"worst {max(latencies):.2f} ms with replays, of {1000 * DT:.2f} ms")


if __name__ == "__main__":
    main()
