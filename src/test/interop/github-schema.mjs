// Checks a JSON array of requests against GitHub's OpenAPI description, and prints each one's operation.
// Usage: node github-schema.mjs <file>
import { readFileSync } from "node:fs";
import Ajv from "ajv";

const read = (file) => JSON.parse(readFileSync(file, "utf8"));
const api = read(new URL("forge/api.github.com.json", import.meta.url));
const ajv = new Ajv({ strict: false, validateFormats: false });
const resolve = (item) => item.$ref?.split("/").slice(1).reduce((parent, key) => parent[key], api) ?? item;

// The description allows any further key, which would hide a misspelt one.
function closed(schema) {
  if (schema.items) return { ...schema, items: closed(schema.items) };
  if (!schema.properties) return schema;
  const properties = Object.fromEntries(Object.entries(schema.properties).map(([key, value]) => [key, closed(value)]));
  return { ...schema, properties, additionalProperties: false };
}

function operationOf(method, path) {
  const template = Object.keys(api.paths).find((candidate) => new RegExp(`^${candidate.replace(/{\w+}/g, "[^/]+")}$`).test(path));
  return api.paths[template]?.[method.toLowerCase()];
}

function faultOf(operation, url, body) {
  if (!operation) return "there is no such operation";
  const known = (operation.parameters ?? []).map((parameter) => resolve(parameter).name);
  const unknown = [...url.searchParams.keys()].find((name) => !known.includes(name));
  if (unknown) return `${unknown} is no parameter`;
  const schema = operation.requestBody?.content["application/json"].schema;
  return schema && !ajv.validate(closed(schema), body) ? ajv.errorsText() : null;
}

for (const request of read(process.argv[2])) {
  const url = new URL(request.url, "http://api.invalid");
  const operation = operationOf(request.method, url.pathname);
  const fault = faultOf(operation, url, request.body);
  if (fault) {
    console.error(`${request.method} ${request.url}: ${fault}`);
    process.exitCode = 1;
  } else {
    console.log(operation.operationId);
  }
}
