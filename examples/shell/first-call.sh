#!/bin/sh
# A ball hits one three times as heavy.
url=${CAROM_URL:-http://127.0.0.1:8080}

# --fail-with-body sets the exit status on a refusal, and keeps the problem that explains it.
if answer=$(curl --silent --show-error --fail-with-body "${url%/}/v1/resolve" -d '{
  "a": {"x": 0, "y": 0, "radius": 1, "vx": 4},
  "b": {"x": 2, "y": 0, "radius": 1, "mass": 3}
}'); then
  printf '%s\n' "$answer"
else
  printf '%s\n' "$answer" >&2
  exit 1
fi
