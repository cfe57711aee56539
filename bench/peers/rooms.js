/** @import { Engine, Simulation } from "./types.js" */

/**
 * Joins rooms of equal size into one simulation, whose bodies are theirs in order.
 * @param {Pick<Simulation, "setVelocity" | "readPositions" | "velocities">[]} rooms
 * @param {number} size the bodies in each
 * @param {Pick<Simulation, "step" | "close">} all what is done to all rooms at once
 * @returns {Simulation}
 */
export function joinRooms(rooms, size, all) {
  return {
    ...all,
    setVelocity: (i, vx, vy) => rooms[Math.floor(i / size)].setVelocity(i % size, vx, vy),
    readPositions: (positions) => rooms.forEach((room, k) => room.readPositions(positions.subarray(2 * size * k))),
    velocities: () => rooms.flatMap((room) => room.velocities()),
  };
}

/**
 * Lets a linked engine play rooms, with a world for each.
 * @param {Engine} engine
 * @returns {Engine}
 */
export const worldForEachRoom = (engine) => (scene, url, count) => {
  if (count === 1) return engine(scene, url, 1);
  const worlds = Array.from({ length: count }, () => engine(scene, url, 1));
  return joinRooms(worlds, scene.bodies.length, {
    step: () => worlds.forEach((world) => world.step()),
    close: () => worlds.forEach((world) => world.close()),
  });
};
