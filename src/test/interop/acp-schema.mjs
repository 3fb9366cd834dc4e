// Checks a JSON array of an ACP client's messages against the protocol's official schema, and prints each one's type.
// Usage: node acp-schema.mjs <file>
import { readFileSync } from "node:fs";
import Ajv from "ajv/dist/2020.js";

const read = (file) => JSON.parse(readFileSync(file, "utf8"));
const schema = read(new URL("node_modules/@agentclientprotocol/sdk/schema/v1/schema.json", import.meta.url));
const ajv = new Ajv({ strict: false, validateFormats: false }).addSchema(schema, "acp");

// The schema lets an extension have any parameters, so a message is also checked against the type of its method.
function typeOf(message) {
  if (message.error) return "Error";
  if (message.result) return "RequestPermissionResponse";
  const suffix = "id" in message ? "Request" : "Notification";
  return Object.keys(schema.$defs).find((name) => name.endsWith(suffix) && schema.$defs[name]["x-method"] === message.method);
}

for (const message of read(process.argv[2])) {
  const type = typeOf(message);
  const body = message.params ?? message.result ?? message.error;
  if (ajv.validate("acp", message) && ajv.validate(`acp#/$defs/${type}`, body)) {
    console.log(type);
  } else {
    console.error(`${JSON.stringify(message)}: ${ajv.errorsText()}`);
    process.exitCode = 1;
  }
}
