// @ts-check

const { SwaggerUIBundle } = /** @type {{ SwaggerUIBundle: (options: object) => unknown }} */ (
  /** @type {unknown} */ (window)
);

SwaggerUIBundle({
  dom_id: "#swagger-ui",
  url: new URL("../openapi.json", location.href).href,
  deepLinking: true,
  // Deep enough for every field of a schema, which would otherwise show as "[...]".
  defaultModelExpandDepth: 10,
  defaultModelsExpandDepth: 10,
  validatorUrl: null, // the default sends the spec's address to a third party
});
