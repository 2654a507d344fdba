/**
 * A lock is a local socket that its holder listens on. The system closes it when the holder dies, however
 * it dies, so there is no process id to go stale or be reused.
 */
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, realpathSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { basename, dirname, join } from "node:path";

export type Release = () => void;

const NAME_SPACES: Partial<Record<NodeJS.Platform, string>> = { linux: "\0", win32: "\\\\.\\pipe\\" };

/** Locks a file against every process of this machine, by whatever path it comes. Its folder must exist. */
export function lock(path: string): Promise<Release | undefined> {
  const real = existsSync(path) ? realpathSync(path) : join(realpathSync(dirname(path)), basename(path));
  const name = createHash("sha256").update(real).digest("hex").slice(0, 32);
  return acquire(`${NAME_SPACES[process.platform] ?? "/tmp/"}assay-${name}`);
}

/** Undefined if a live process holds the lock. */
export async function acquire(address: string): Promise<Release | undefined> {
  const release = await listen(address);
  if (release || !address.startsWith("/") || (await isHeld(address))) return release;
  // Where sockets are files, a killed holder leaves one behind.
  rmSync(address, { force: true });
  return listen(address);
}

async function listen(address: string): Promise<Release | undefined> {
  const server = createServer((socket) => socket.destroy()).unref();
  try {
    await once(server.listen({ path: address, exclusive: true }), "listening");
    return () => void server.close();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EADDRINUSE") return undefined;
    throw error;
  }
}

function isHeld(address: string): Promise<boolean> {
  const socket = connect(address);
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}
