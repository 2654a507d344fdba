import { auditProperties } from "./audit-properties.js";

auditProperties(20);
