import { invariantProperties } from "./invariants-properties.js";

invariantProperties(200);
