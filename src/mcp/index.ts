/** `agent-assay/mcp`. It is an entry point of its own, so that the MCP client loads only where it is used. */
export { agentFromMcp, type McpAdapter, type ToolCall } from "./agent.js";
export type { Call, McpServer, ToolResult } from "./server.js";
