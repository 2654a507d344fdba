// Jobs that go wrong in each way that the pool must survive.
const hoard = [];

export function ready() {}

export default function run({ does, megabytes }) {
  if (does === "hang") for (;;);
  if (does === "fill the heap") for (;;) hoard.push(1.5);
  if (does === "fill typed arrays")
    for (let count = 0; count < 100; count++) hoard.push(new Uint8Array(2 ** 24).fill(1));
  if (does === "keep") hoard.push(new Uint8Array(megabytes * 2 ** 20).fill(1));
  if (does === "throw") throw new Error("a defect");
  if (does === "die") process.kill(process.pid, "SIGKILL");
  return process.pid;
}
