export type Gate = <T>(work: () => Promise<T>) => Promise<T>;

/** Lets `width` pieces of work run at a time, in order of arrival. */
export function gate(width: number): Gate {
  const waiting = new Map<number, () => void>();
  let [arrived, ended] = [0, 0];
  return async (work) => {
    const ticket = arrived++;
    if (ticket >= ended + width) await new Promise<void>((resolve) => waiting.set(ticket, resolve));
    try {
      return await work();
    } finally {
      const next = ended++ + width;
      waiting.get(next)?.();
      waiting.delete(next);
    }
  };
}
