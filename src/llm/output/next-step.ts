/** For a run that lacks some replies. The folder's journal keeps those that came. */
export const ASK_AGAIN = {
  text: "Run the same command again. It asks only for the replies that did not come.",
};
