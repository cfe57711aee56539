"""A ball hits one three times as heavy."""

import json
import os
import sys
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

URL = os.environ.get("CAROM_URL", "http://127.0.0.1:8080").rstrip("/")


def post(path: str, body: dict[str, Any]) -> Any:
    headers = {"Content-Type": "application/json"}
    request = Request(URL + path, json.dumps(body).encode(), headers)
    try:
        with urlopen(request, timeout=10) as response:
            return json.load(response)
    except HTTPError as refusal:
        sys.exit(f"{refusal.code}: {json.load(refusal)['detail']}")


answer = post("/v1/resolve", {
    "a": {"x": 0, "y": 0, "radius": 1, "vx": 4},
    "b": {"x": 2, "y": 0, "radius": 1, "mass": 3},
})
a, b = answer["a"], answer["b"]
print(f"impulse {answer['impulse']}, a.vx {a['vx']}, b.vx {b['vx']}")
