const [LF, CR] = [0x0a, 0x0d];

/** Cuts a stream of bytes into lines that end in LF, CRLF or CR, in linear time however long they are. */
export class LineSplitter {
  private parts: Buffer[] = [];
  /** A line feed that comes next belongs to the line that has just ended. */
  private afterReturn = false;
  /** The size of the line that has not ended yet. */
  pendingBytes = 0;

  /** In the wire protocol only LF ends a line: a CR is white space, which may stand within a response. */
  constructor(private readonly ends: "any" | "LF" = "any") {}

  /** The lines that `chunk` completes. */
  push(chunk: Buffer): string[] {
    const lines: string[] = [];
    const next = (byte: number, from: number): number => {
      const at = chunk.indexOf(byte, from);
      return at < 0 ? chunk.length : at;
    };
    let [start, feed, carriage] = [0, -1, this.ends === "LF" ? chunk.length : -1];
    while (start < chunk.length) {
      if (feed < start) feed = next(LF, start);
      if (carriage < start) carriage = next(CR, start);
      const end = Math.min(feed, carriage);
      if (!this.afterReturn || feed > start) {
        this.parts.push(chunk.subarray(start, end));
        this.pendingBytes += end - start;
        if (end < chunk.length) lines.push(this.takeRest());
      }
      this.afterReturn = chunk[end] === CR;
      start = end + 1;
    }
    return lines;
  }

  /** Removes and returns the line that has not ended. */
  takeRest(): string {
    const text = Buffer.concat(this.parts).toString();
    this.parts = [];
    this.pendingBytes = 0;
    return text;
  }
}
