import { describe, expect, test } from "vitest";
import { labels, numbers, parseTable, texts } from "../../src/llm/table/index.js";

const read = (text, name = "t.csv") => parseTable({ name, text }, ["a", "b"]);

describe("a table as people save it", () => {
  test.each([
    ["clean", "a,b\n1.5,x\n-2,y\n"],
    ["CRLF and blank rows", "a,b\r\n\r\n1.5,x\r\n,\r\n-2,y"],
    ["CR alone", "a,b\r1.5,x\r-2,y\r"],
    ["tabs", "a\tb\n1.5\tx\n-2\ty\n"],
    ["semicolons and decimal commas", "a;b\n1,5;x\n−2;y\n"],
    ["a declared separator", "sep=;\r\na;b\n1,5;x\n-2;y\n"],
    ["quotes and padding", ' A , "b"\n"1.5", x \n-2 , "y"\n'],
    ["a title", "Scores, by judge\n\na,b\n1.5,x\n-2,y\n"],
    ["a repeated header", "a,b\n1.5,x\nA,B\n-2,y\n"],
    ["a total", "n,a,b\n1,1.5,x\n2,-2,y\nTotal,-0.5,\n"],
    ["trailing delimiters", "a,b\n1.5,x,,\n-2,y,\n"],
    ["a column saved twice", "a,b,a\n1.5,x,1.5\n-2,y,-2\n"],
    ["percentages", "a,b\n150%,x\n-200 %,y\n"],
    ["full-width digits", "a,b\n１.５,x\n-2,y\n"],
    ["JSON Lines", '{"a":1.5,"b":"x","c":NaN}\r\n\r\n{"b":"y","a":"-2"}'],
    ["a JSON array", '[{"a":1.5,"b":"x"},\n{"a":-2,"b":"y"}]'],
  ])("%s", async (_, text) => {
    const table = await read(text);
    expect(numbers(table, "a")).toEqual([1.5, -2]);
    expect(labels(table, "b")).toEqual(["x", "y"]);
  });

  test.each([
    ["a,b\n1,5,x\n", "t.csv:2: 3 cells, but the header has 2"],
    ['a,b\n1,x\n2,"y\n3,z\n', "t.csv:3: a quote opens in this row and never closes"],
    ["a,a\n1,2\n", 'more than one column is named "a"'],
    ['a,b\n"1,234",x\n', 't.csv:2: column "a": "1,234" may hold decimals or thousands'],
    ["a;b\n1.234;x\n", "may hold decimals or thousands"],
    ["a;b\n1.5;x\n2,5;y\n", 't.csv:3: column "a": "2,5" has a decimal comma, but line 2 has "1.5"'],
    ["c,b\n1,2\n", 'no column is named "a"; its columns are c, b'],
    ["a\0,\0b\0", "not UTF-8"],
    ["a,b\n", "no rows"],
    ["", "the file is empty"],
    ['{"a":1}\n{"a":\n', "t.csv:2: not valid JSON"],
    ['{"a":1}\n7\n', "t.csv:2: expected an object"],
  ])("%j is refused", async (text, message) => {
    await expect(read(text).then((table) => numbers(table, "a"))).rejects.toThrow(message);
  });
});

test("a row's line counts the breaks inside quotes", async () => {
  const table = await read('a,b\r\n1,"x\r\ny, ""z"""\r\n\r\n2,w\r\n');
  expect(table.rows.map(({ line }) => line)).toEqual([2, 5]);
  expect(texts(table, "b")).toEqual(['x\ny, "z"', "w"]);
});

test("a cell that is no number never becomes one", async () => {
  const table = await read("b,a\nx,\nx\nx,NA\nx,#DIV/0!\nx,0x10\nx,Infinity\nx,4/5\nx,2²\nx,0\n");
  expect(numbers(table, "a")).toEqual([...Array(8).fill(undefined), 0]);
  expect(labels(table, "a").filter((label) => label === undefined)).toHaveLength(4);
});

test("one plain cell, or the option, settles the decimal mark", async () => {
  expect(numbers(await read("a;b\n1,234;x\n0,5;y\n"), "a")).toEqual([1.234, 0.5]);
  expect(numbers(await read("a;b\n1,234;x\n1,234.5;y\n"), "a")).toEqual([1234, 1234.5]);
  expect(numbers(await read("a;b\n1.234;x\n"), "a", "comma")).toEqual([1234]);
  expect(numbers(await read("a,b\n1.234,x\n"), "a")).toEqual([1.234]);
});

test("a dotted name reaches into JSON, and text there is untouched", async () => {
  const table = await read('{"s":{"q":2},"t":"a \\"NaN\\""}\n{"s":null,"t":{"k":1}}');
  expect(numbers(table, "s.q")).toEqual([2, undefined]);
  expect(texts(table, "t")).toEqual(['a "NaN"', '{"k":1}']);
});

test("a last row is no summary if it holds words", async () => {
  expect((await read("a,b\ngood,good\naverage,bad\n")).rows).toHaveLength(2);
});
