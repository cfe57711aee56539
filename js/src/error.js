/** @import { Problem } from "./carom.js" */

export class CaromError extends Error {
  name = "CaromError";

  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}
