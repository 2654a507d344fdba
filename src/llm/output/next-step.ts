/** For a run that lacks some replies. Whether a rerun alone can help depends on why, which the report's notes say. */
export const MEND_CAUSE = {
  text: "Read below why some replies are missing or unusable, and mend that. A rerun pays for no reply twice.",
};
