// Steps discs in a box with Rapier at its defaults, sleeping off. Prints the seconds that the steps
// alone took, then each disc.
import RAPIER from "@dimforge/rapier2d-compat";
import { readInput } from "./input.js";

const { settings: [steps, dt, gravity, restitution, friction, damping, width, height], discs } = readInput();
await RAPIER.init();

/** @param {number} count how many steps to take */
function simulate(count) {
  const world = new RAPIER.World({ x: 0, y: gravity });
  world.timestep = dt;
  const thick = 50;
  for (const [x, y] of [[-1, 0], [1, 0], [0, -1], [0, 1]]) {
    const side = RAPIER.ColliderDesc.cuboid(x ? thick : width / 2 + thick, y ? thick : height / 2 + thick);
    side.setTranslation(width / 2 + x * (width / 2 + thick), height / 2 + y * (height / 2 + thick));
    world.createCollider(side.setRestitution(restitution).setFriction(friction));
  }
  const bodies = discs.map(([x, y, radius, vx, vy]) => {
    const motion = RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y).setLinvel(vx, vy).setCanSleep(false);
    const body = world.createRigidBody(motion.setLinearDamping(damping).setAngularDamping(damping));
    world.createCollider(RAPIER.ColliderDesc.ball(radius).setMass(1).setRestitution(restitution).setFriction(friction), body);
    return body;
  });
  const start = performance.now();
  for (let step = 0; step < count; step++) world.step();
  return { seconds: (performance.now() - start) / 1000, bodies };
}

simulate(steps / 4); // lets the compiler of WebAssembly warm up
const { seconds, bodies } = simulate(steps);
console.log(seconds);
console.log(bodies.map((b) => [b.translation().x, b.translation().y, b.linvel().x, b.linvel().y].join(" ")).join("\n"));
