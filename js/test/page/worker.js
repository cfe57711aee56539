import { load } from "carom";
import { playAll } from "./scenes.js";

load().then(({ sync }) => playAll(sync)).then(postMessage, (error) => postMessage(String(error)));
