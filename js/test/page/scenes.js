// Seeded scenes of every kind, for Node and for a browser. They use no function that engines may round differently.

function generator(seed) {
  let state = seed;
  return (least, most) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return least + ((most - least) * state) / 2 ** 32;
  };
}

// A square of side × side bodies around the origin.
function grid(random, side, spacing, traits) {
  return Array.from({ length: side * side }, (_, i) => ({
    x: ((i % side) - (side - 1) / 2) * spacing + random(-0.01, 0.01),
    y: (Math.floor(i / side) - (side - 1) / 2) * spacing + random(-0.01, 0.01),
    radius: random(0.4, 0.5),
    ...traits(i),
  }));
}

const box = (half) => ({ min_x: -half, min_y: -half, max_x: half, max_y: half });
const flying = (random, speed) => ({ vx: random(-speed, speed), vy: random(-speed, speed), mass: random(0.5, 2) });
const SAND = { restitution: 0.1, friction: 0.5 };
const DOWN = { x: 0, y: 10 };

export const SCENES = {
  gas: (random) => ({ bodies: grid(random, 8, 1.6, () => flying(random, 30)), bounds: box(7) }),

  // The next two have lasting contacts: their bodies lie close and lose energy.
  pile: (random) => ({ bodies: grid(random, 8, 1, () => ({ ...SAND, vy: 3, angle: 0 })), bounds: box(4.1), gravity: DOWN, with_contacts: true }),
  crowd: (random) => ({ bodies: grid(random, 8, 1.05, () => ({ restitution: 0, max_speed: 5 })), zones: [{ x: 0, y: 0, pull: 40 }], damping: 1 }),

  zones: (random) => ({
    bodies: grid(random, 5, 2, () => ({ ...flying(random, 8), ax: random(-1, 1) })),
    zones: [{ x: 1, y: 1, pull: 60, inverse_square: true }, { x: -3, y: 0, radius: 3, ay: -9, damping: 2 }, { x: 3, y: -3, radius: 2, deceleration: 4 }],
    bounds: { ...box(6), corner_radius: 2 },
  }),

  drum: (random) => {
    const turning = { spin: 2, pivot: { x: 0, y: 0 }, friction: 0.6, restitution: 0.3 };
    return {
      bodies: grid(random, 6, 1.05, () => ({ ...SAND, vy: 4, angle: random(0, 6) })),
      walls: [
        { x1: -5, y1: 0, x2: 5, y2: 0, bulge: 1, ...turning },
        { x1: 5, y1: 0, x2: -5, y2: 0, bulge: 1, ...turning },
        { x1: 3.6, y1: 0, x2: 5, y2: 0, radius: 0.1, ...turning },
      ],
      gravity: DOWN,
    };
  },

  pinball: (random) => ({
    bodies: [
      ...grid(random, 3, 1.5, (i) => ({ ...flying(random, 25), id: `ball ${i}`, restitution: 0.9, friction: 0.2 })),
      { x: -5, y: -5, radius: 1, immovable: true, kick_speed: 12 },
      { x: 4, y: 0, radius: 1.5, kind: "sensor" },
      { x: 7, y: 7, radius: 1, kind: "sink" },
      { x: -7, y: 0, radius: 0.05, vx: 500, fragile: true },
    ],
    walls: [{ x1: 3, y1: -4, x2: -3, y2: -4, one_way: true }, { x1: -8, y1: 7.5, x2: 4, y2: 7.5, belt_speed: 5, friction: 1 }],
    polygons: [{ points: [{ x: -2, y: 5 }, { x: 2, y: 5 }, { x: 0, y: 4 }], spin: -3, vx: 0.5 }],
    bounds: box(8),
    gravity: DOWN,
    frame_every: 1,
  }),

  table: (random) => ({
    body_table: {
      columns: ["x", "y", "radius", "vx", "vy", "mass"],
      data: Float64Array.from(grid(random, 8, 1.1, () => flying(random, 5)).flatMap(Object.values)),
      defaults: SAND,
    },
    bounds: box(4.5),
    gravity: DOWN,
    answer_columns: ["time", "a", "b", "impulse"],
  }),
};

export const sceneOf = (kind, seed) => ({ ...SCENES[kind](generator(seed)), dt: 1 / 60 });

// Plays a scene as a game does, and returns every answer.
export async function play(carom, kind, seed, ticks = 60) {
  const [request, answers] = [sceneOf(kind, seed), []];
  for (let tick = 0; tick < ticks; tick++) {
    const answer = await carom.step(request);
    for (const part of ["bodies", "body_table", "walls", "polygons"]) request[part] = answer[part] ?? request[part];
    answers.push(answer);
  }
  return answers;
}

// Plays one scene of every kind. The text that it returns differs if any bit of any answer does.
export async function playAll(carom) {
  const played = {};
  for (const kind of Object.keys(SCENES)) played[kind] = await play(carom, kind, 4, 30);
  return JSON.stringify(played);
}
