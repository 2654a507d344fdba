import { expect, test } from "vitest";
import { LineSplitter } from "../../src/io/lines.js";

test("lines end in LF, CRLF or CR, wherever the chunks are cut", () => {
  const bytes = Buffer.from("é\r\n\r\nb\rc\n\n\rd\r\r\nrest");
  for (let first = 0; first <= bytes.length; first++) {
    for (let second = first; second <= bytes.length; second++) {
      const splitter = new LineSplitter();
      const chunks = [bytes.subarray(0, first), bytes.subarray(first, second), bytes.subarray(second)];
      expect(chunks.flatMap((chunk) => splitter.push(chunk))).toEqual(["é", "", "b", "c", "", "", "d", ""]);
      expect([splitter.pendingBytes, splitter.takeRest()]).toEqual([4, "rest"]);
    }
  }
});
