/** A verification as JUnit XML: a test case for each property. One that is unknown is an error, so that CI does not pass it. */
import { Eta } from "eta";
import { printable } from "../../core/text.js";
import type { StoredProperty, Verification } from "../../formats/verification.js";
import { resultLines } from "./words.js";

const TEMPLATE = `<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="<%= it.suite %>" tests="<%= it.cases.length %>" failures="<%= it.failures %>" errors="<%= it.errors %>">
<% for (const { name, tag, status, text, details } of it.cases) { %>    <testcase classname="<%= it.suite %>" name="<%= name %>">
      <<%= tag %><% if (status !== "holds") { %> type="<%= status %>" message="<%= text %>"<% } %>><%= details %></<%= tag %>>
    </testcase>
<% } %>  </testsuite>
</testsuites>
`;

const TAGS = { holds: "system-out", violated: "failure", unknown: "error" };

/** XML has no way to write these two. */
const xmlText = (value: unknown): string => printable(String(value)).replace(/[\ufffe\uffff]/g, "\ufffd");

export function junitXml({ domain, problem, properties }: Verification): string {
  const count = (wanted: StoredProperty["status"]): number =>
    properties.filter(({ status }) => status === wanted).length;
  return new Eta({ autoTrim: false, autoFilter: true, filterFunction: xmlText }).renderString(TEMPLATE, {
    suite: `${domain}.${problem}`,
    failures: count("violated"),
    errors: count("unknown"),
    cases: properties.map((one) => ({ ...one, tag: TAGS[one.status], details: resultLines(one).join("\n") })),
  });
}
