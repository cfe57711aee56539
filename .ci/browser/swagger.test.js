import assert from "node:assert/strict";
import { test } from "node:test";
import { serve, visit } from "./harness.js";

async function tryOut(route) {
  await route.locator(".opblock-summary-control").click();
  await route.getByRole("button", { name: "Try it out" }).click();
  await route.getByRole("button", { name: "Execute" }).click();
  const response = route.locator(".live-responses-table .response");
  assert.equal(await response.locator(".response-col_status").innerText(), "200");
  return response.locator("pre").first().innerText();
}

test("every example in Swagger UI is a collision", async (t) => {
  const url = await serve(t);
  const { paths } = await (await fetch(`${url}openapi.json`)).json();
  await visit(`${url}docs`, async (page) => {
    for (const { post } of Object.values(paths).filter((item) => item.post)) {
      const answer = await tryOut(page.locator(`#operations-${post.tags[0]}-${post.operationId}`));
      assert.match(answer, /"(colliding|hit)": true|"depth":|"type": "impact"/, post.operationId);
    }
  });
});

test("Swagger UI sends the key", async (t) => {
  await visit(`${await serve(t, "--api-key", "sesame")}docs/`, async (page) => {
    await page.getByRole("button", { name: "Authorize", exact: true }).click();
    await page.locator(".modal-ux input").fill("sesame");
    await page.locator(".modal-ux .authorize").click();
    await page.locator(".modal-ux .btn-done").click();
    assert.match(await tryOut(page.locator("#operations-pairs-detect")), /"colliding": true/);
  });
});
