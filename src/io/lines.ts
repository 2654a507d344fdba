/** Cuts a stream of bytes into lines, in linear time however long they are. */
export class LineSplitter {
  private parts: Buffer[] = [];
  /** The size of the line that has not ended yet. */
  pendingBytes = 0;

  /** The lines that `chunk` completes. */
  push(chunk: Buffer): string[] {
    const lines: string[] = [];
    let start = 0;
    for (let end = chunk.indexOf("\n"); end >= 0; end = chunk.indexOf("\n", start)) {
      this.parts.push(chunk.subarray(start, end));
      lines.push(this.takeRest());
      start = end + 1;
    }
    this.parts.push(chunk.subarray(start));
    this.pendingBytes += chunk.length - start;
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
