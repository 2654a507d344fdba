const END = "</think>";

/** Some servers leave a model's reasoning in its reply. Templates may open the tag themselves, so only its end counts. */
export function withoutThinking(text: string): string {
  const end = text.lastIndexOf(END);
  return text.slice(end < 0 ? 0 : end + END.length).trim();
}
