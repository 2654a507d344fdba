/** The wait that a Retry-After header asks for. A date in it is read by the server's `date`, since clocks differ. */
export function retryAfterSeconds(header = "", date = ""): number | undefined {
  const now = Date.parse(date) || Date.now();
  const seconds = /^\d+(\.\d+)?$/.test(header) ? Number(header) : (Date.parse(header) - now) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(0, seconds);
}
