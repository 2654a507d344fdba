import { learnerProperties } from "./properties.js";

learnerProperties(8);
