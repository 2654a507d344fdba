import type { Text } from "../document.js";

/** What stands around a document's sections. */
export interface Frame {
  /** The kind of report, said before its title. */
  readonly heading?: string;
  readonly footer: Text;
  /** CSS rules to add. */
  readonly style?: string;
  /** Whether the page has buttons that open the evidence and copy code, and the script for them. */
  readonly buttons?: boolean;
}

export const CAPABILITY_REPORT: Frame = {
  heading: "Capability report",
  footer: ["Every claim and its evidence is in ", { code: "assessment.json" }, "."],
  buttons: true,
};

export const RULES_REPORT: Frame = {
  ...CAPABILITY_REPORT,
  footer: ["Every rule and its evidence is in ", { code: "assessment.json" }, "."],
};

export const PROPERTY_REPORT: Frame = {
  heading: "Property report",
  footer: ["Every verdict and counterexample is in ", { code: "verification.json" }, "."],
  buttons: true,
};

export const fullTitle = ({ heading }: Frame, title: string): string => (heading ? `${heading}: ${title}` : title);
