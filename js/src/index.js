export { connect } from "./connect.js";
export { CaromError } from "./error.js";
export { load } from "./load.js";
