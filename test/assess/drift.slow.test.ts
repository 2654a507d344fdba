import { driftProperties } from "./drift-properties.js";

driftProperties(250);
