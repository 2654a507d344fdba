import { InvalidArgumentError } from "commander";

export function wholeNumber(text: string): number {
  if (!/^[+-]?\d+$/.test(text.trim())) throw new InvalidArgumentError("It must be a whole number, in digits alone.");
  return Number(text);
}

export function positiveNumber(text: string): number {
  const value = Number(text);
  if (!(Number.isFinite(value) && value > 0))
    throw new InvalidArgumentError("It must be a number above 0, such as 1.5.");
  return value;
}

export function repeated(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}
