export { withClient } from "./client.js";
export { settingsOf as checkClientOptions } from "./settings.js";
export * from "./types.js";
