import { crowd } from "./crowd.js";
import { drum } from "./drum.js";
import { fruit } from "./fruit.js";
import { hourglass } from "./hourglass.js";
import { orbits } from "./orbits.js";
import { pinball } from "./pinball.js";

export const PRESETS = [crowd, pinball, fruit, orbits, hourglass, drum];
