import { subtypeProperties } from "./subtypes-properties.js";

subtypeProperties(100);
