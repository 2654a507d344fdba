// A window that slides over a file, so that a trace of any length is read in bounded memory.
import { createReadStream } from "node:fs";
import { CONTEXT, checkIsText, fail, locate, type Place } from "../pddl/place.js";
import { failToRead, type Source } from "../pddl/source.js";
import { LIMITS } from "./limits.js";

// biome-ignore lint/suspicious/noControlCharactersInRegex: old DOS files end with a Ctrl-Z
const BLANK = /[\s\x1a]*/y;
const COMMENT = /(?:[;#]|\/\/)[^\r\n]*/y;

export class Cursor {
  /** Replaced and never changed, so that an earlier place stays valid. */
  source: Source;
  at = 0;
  private ended = false;
  private readonly chunks: AsyncIterator<string>;

  constructor(path: string) {
    this.source = { name: path, text: "" };
    this.chunks = createReadStream(path, { encoding: "utf8" })[Symbol.asyncIterator]();
  }

  get place(): Place {
    return { source: this.source, at: this.at };
  }

  /** Skips white space and comments, and gives the next character, which is empty at the end of the file. */
  async peek(): Promise<string> {
    for (;;) {
      this.at += this.match(BLANK).length;
      // Enough is kept in view for an error to show the line.
      if (!this.ended && this.source.text.length - this.at <= CONTEXT) await this.slide();
      else if (this.match(COMMENT)) await this.take(COMMENT);
      else return this.source.text.charAt(this.at);
    }
  }

  /** Moves past what a sticky pattern matches here, however many chunks that spans. */
  async take(pattern: RegExp): Promise<string> {
    for (;;) {
      const text = this.match(pattern);
      if (text.length > LIMITS.megabytes * 2 ** 20) {
        fail(this.place, `this runs on past the limit of ${LIMITS.megabytes} MB for a name or a comment`);
      }
      if (this.ended || this.at + text.length < this.source.text.length) {
        this.at += text.length;
        return text;
      }
      await this.slide();
    }
  }

  /** All that has not been read, for another reader to go on with. */
  async *rest(): AsyncGenerator<string> {
    yield this.source.text.slice(this.at);
    while (!this.ended) yield await this.nextChunk();
  }

  async close(): Promise<void> {
    await this.chunks.return?.();
  }

  private match(pattern: RegExp): string {
    pattern.lastIndex = this.at;
    return pattern.test(this.source.text) ? this.source.text.slice(this.at, pattern.lastIndex) : "";
  }

  /** Drops what has been read, and at least doubles the rest, which keeps the time for a long line linear. */
  private async slide(): Promise<void> {
    const { name } = this.source;
    const cut = Math.max(0, this.at - CONTEXT - 1);
    const { line, column } = locate({ source: this.source, at: cut });
    let text = this.source.text.slice(cut);
    for (const wanted = 2 * text.length; !this.ended && text.length <= wanted; ) text += await this.nextChunk();
    this.source = { name, text, origin: { line, column } };
    this.at -= cut;
    checkIsText(this.source);
  }

  private async nextChunk(): Promise<string> {
    const { done, value } = await this.chunks.next().catch((error: unknown) => failToRead(this.source.name, error));
    this.ended = done === true;
    return done ? "" : value;
  }
}
