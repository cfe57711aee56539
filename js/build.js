// Builds dist/: the WebAssembly module, the types, and a script each for browsers and for Node.
/** @import { Outline } from "./src/shapes.js" */
import { execFileSync } from "node:child_process";
import { copyFile, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { build } from "esbuild";
import openapiTS, { astToString } from "openapi-typescript";
import ts from "typescript";

process.chdir(import.meta.dirname);
await rm("dist", { recursive: true, force: true });
await mkdir("dist");

execFileSync("go", ["build", "-trimpath", "-ldflags=-s -w", "-buildmode=c-shared", "-o", "dist/carom.wasm", "../cmd/carom-wasm"], {
  env: { ...process.env, GOOS: "wasip1", GOARCH: "wasm" },
  stdio: "inherit",
});

// The spec allows null for languages that have no undefined. Here it would only burden those who read a body.
const spec = JSON.parse(await readFile("../openapi/openapi.json", "utf8"), (key, value) => (key === "nullable" ? undefined : value));
const types = await openapiTS(structuredClone(spec), {
  defaultNonNullable: false, // or a request would need every field that has a default
  rootTypes: true,
  rootTypesNoSchemaPrefix: true,
  transform: ({ format }) => (format === "byte" ? ts.factory.createTypeReferenceNode("Float64Array") : undefined),
});
await writeFile("src/spec.d.ts", astToString(types));
for (const name of ["carom.d.ts", "spec.d.ts"]) await copyFile(`src/${name}`, `dist/${name}`);

const { paths, components } = spec;

/**
 * @param {any} schema
 * @returns {Outline}
 */
function outlineOf({ $ref, allOf, items, properties }) {
  if ($ref) return outlineOf(components.schemas[$ref.split("/").at(-1)]);
  if (allOf) return outlineOf(allOf[0]);
  if (items) return { item: outlineOf(items) };
  return { fields: properties && Object.fromEntries(Object.entries(properties).map(([name, field]) => [name, outlineOf(field)])) };
}

const outlines = Object.entries(paths)
  .filter(([, { post }]) => post)
  .map(([route, { post }]) => [route, outlineOf(post.requestBody.content["application/json"].schema)]);
// As a string, since the bundler would give each field of a literal its own line.
const json = JSON.stringify(Object.fromEntries(outlines));
await writeFile("src/outlines.js", `export const OUTLINES = JSON.parse(${JSON.stringify(json)});\n`);

// Each script holds its one library, so that a page or a worker can import it with no bundler.
const licence = await readFile("node_modules/cbor-x/LICENSE", "utf8");
const banner = { js: `/*! This file includes cbor-x.\n\n${licence}*/` };
const bundle = { entryPoints: ["src/index.js"], bundle: true, banner, target: "es2022" };
await build({ ...bundle, format: "esm", platform: "browser", outfile: "dist/carom.js" });
await build({ ...bundle, format: "esm", platform: "node", outfile: "dist/carom.node.js" });
