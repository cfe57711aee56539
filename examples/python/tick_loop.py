"""Steps two clouds of discs into each other, one call a tick.

The bodies live in a NumPy array, which travels as a table in CBOR.
"""

import json
import os
import sys
from contextlib import closing
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlsplit

import cbor2
import numpy as np
from numpy.typing import NDArray

URL = urlsplit(os.environ.get("CAROM_URL", "http://127.0.0.1:8080").rstrip("/"))
SIDE = 20
TICKS = 120

# With vx, vy and spin among the columns, the answer has the same ones.
COLUMNS = ["x", "y", "vx", "vy", "spin", "mass"]
X, Y, VX, VY, SPIN, MASS = range(len(COLUMNS))

Array = NDArray[np.float64]


def post(connection: HTTPConnection, path: str, body: dict[str, Any]) -> Any:
    headers = {"Content-Type": "application/cbor"}
    connection.request("POST", URL.path + path, cbor2.dumps(body), headers)
    response = connection.getresponse()
    if response.status != 200:
        sys.exit(f"{response.status}: {json.load(response)['detail']}")
    return cbor2.loads(response.read())


def step(connection: HTTPConnection, bodies: Array) -> int:
    """Advances the bodies in place by one tick, and returns the number of impacts."""
    answer = post(connection, "/v1/scene/step", {
        "body_table": {
            "columns": COLUMNS,
            "data": bodies.astype("<f8").tobytes(),
            "defaults": {"radius": 0.5},
        },
        "dt": 1 / 60,
        "event_types": [],
    })
    if answer["stopped"] != "done":
        sys.exit(f"the tick stopped at {answer['stopped']}")
    bodies[:] = np.frombuffer(answer["body_table"]["data"], "<f8").reshape(bodies.shape)
    return int(answer["impacts"])


def cloud(left: float, bottom: float, vx: float, mass: float) -> Array:
    bodies = np.zeros((SIDE * SIDE, len(COLUMNS)))
    row, column = np.divmod(np.arange(len(bodies)), SIDE)
    bodies[:, X] = left + 2 * column
    bodies[:, Y] = bottom + 2 * row
    bodies[:, VX] = vx
    bodies[:, MASS] = mass
    return bodies


def momentum(bodies: Array) -> Array:
    return bodies[:, MASS] @ bodies[:, [VX, VY]]


def main() -> None:
    bodies = np.vstack([
        cloud(left=-2 * SIDE, bottom=0, vx=10, mass=3),
        cloud(left=0, bottom=0.4, vx=-10, mass=1),
    ])
    before = momentum(bodies)
    impacts = 0
    with closing(HTTPConnection(URL.netloc, timeout=10)) as connection:
        for _ in range(TICKS):
            # A game would write its players' input into `bodies` here.
            impacts += step(connection, bodies)

    after = momentum(bodies)
    if not np.allclose(after, before, rtol=0, atol=1e-6):
        sys.exit(f"with no walls the momentum must stay {before}, but is {after}")
    print(f"{len(bodies)} discs, {TICKS} ticks, {impacts} impacts")
    print(f"momentum {before[0]:.3f} before, {after[0]:.3f} after")


if __name__ == "__main__":
    main()
