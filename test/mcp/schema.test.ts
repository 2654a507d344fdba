import { expect, test } from "vitest";
import { shapeOf } from "../../src/mcp/schema.js";

const root = {
  $defs: {
    Priority: { type: "string", enum: ["low", "high"] },
    "a/b": { type: "object" },
    Loop: { anyOf: [{ $ref: "#/$defs/Loop" }, { type: "boolean" }] },
  },
};

test.each([
  [{ type: ["null", "integer"] }, "integer", []],
  [{ anyOf: [{ type: "null" }, { type: "number" }] }, "number", []],
  [{ allOf: [{ $ref: "#/$defs/Priority" }] }, "string", ["low", "high"]],
  [{ oneOf: [{ const: 0 }, { const: [1] }] }, "", [0, [1]]],
  [{ $ref: "#/$defs/a~1b" }, "object", []],
  [{ $ref: "#/$defs/Loop" }, "boolean", []],
  [{ $ref: "#/$defs/Missing/deeper" }, "", []],
  [{ $ref: "other.json#/$defs/Priority" }, "", []],
  [true, "", []],
])("the shape of %j", (schema, type, choices) => {
  expect(shapeOf(schema, root)).toEqual({ type, choices });
});
