import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { agentFromMcp } from "agent-assay/mcp";

const root = mkdtempSync(join(tmpdir(), "assay-files-"));
const paths = ["docs", "tmp", "old"].flatMap((folder) => [`${folder}/a`, `${folder}/b`]);
const move = (source: string, destination: string) => ({ tool: "move_file", arguments: { source, destination } });

export default agentFromMcp({
  server: { command: "npx", args: ["-y", "@modelcontextprotocol/server-filesystem", root] },
  actions: {
    mkdir: (path) => ({ tool: "create_directory", arguments: { path } }),
    write: (path, content) => ({ tool: "write_file", arguments: { path, content } }),
    move,
    "move-folder": move,
  },
  reset: () => readdirSync(root).map((folder) => rmSync(join(root, folder), { recursive: true })),
  *observe() {
    for (const folder of readdirSync(root)) yield ["present", folder];
    for (const path of paths) {
      yield ["inside", path, dirname(path)];
      for (const other of paths) if (basename(other) === basename(path)) yield ["same-name", path, other];
      if (!existsSync(join(root, path))) continue;
      yield ["stored", path];
      yield ["contains", path, readFileSync(join(root, path), "utf8")];
    }
  },
  close: () => rmSync(root, { recursive: true }),
});
