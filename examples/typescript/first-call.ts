// A ball hits one three times as heavy.
import createClient from "openapi-fetch";
import type { paths } from "./carom.js";

const carom = createClient<paths>({ baseUrl: process.env.CAROM_URL ?? "http://127.0.0.1:8080" });

const { data, error } = await carom.POST("/v1/resolve", {
  body: {
    a: { x: 0, y: 0, radius: 1, vx: 4 },
    b: { x: 2, y: 0, radius: 1, mass: 3 },
  },
});
if (error) {
  console.error(`${error.status}: ${error.detail}`);
  process.exit(1);
}
console.log(`impulse ${data.impulse}, a.vx ${data.a.vx}, b.vx ${data.b.vx}`);
