import { existsSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import zeldaAgent from "../../simulators/zelda/agent.js";
import { discover } from "../../src/commands/discover.js";
import { report } from "../../src/commands/report.js";
import { dataDir } from "../support/data.js";
import { discovered, lamps } from "./discover-support.js";
import { editRecord, fileOf, HOSTILE, hostileFolder, learned, MOODY_LAMPS, scratch } from "./support.js";

vi.mock("agent-assay", () => import("../../src/agents/from-world.js"));

const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((directory) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(directory, name)))
  .find((path) => existsSync(path));

describe("report.html in Chromium", () => {
  let browser: Browser;
  const folders: Record<string, string> = {};
  beforeAll(async () => {
    if (!executablePath) throw new Error("these tests need chromium on PATH");
    browser = await chromium.launch({ executablePath });
    folders.exact = await learned("rovers", { audit: 5 });
    folders.partial = await learned("rovers", { budget: 10 });
    folders.contradicted = await learned(MOODY_LAMPS, { audit: 30 });
    folders.hostile = await hostileFolder();
    folders.coarse = await discovered(lamps({ fickle: true }));
    folders.drawn = scratch("drawn");
    await discover({ vocabulary: "simulators/zelda/vocabulary.pddl", agent: zeldaAgent(), out: folders.drawn });
  });
  afterAll(() => browser?.close());

  /** `trouble` collects errors, dialogs and requests for anything but the page. */
  async function open(directory: string, options = {}) {
    const url = pathToFileURL((await report({ directory })).html).href;
    const page = await browser.newPage({ offline: true, ...options });
    const trouble: string[] = [];
    page.on("request", (request) => request.url() !== url && trouble.push(request.url()));
    for (const event of ["console", "pageerror", "dialog"])
      page.on(event, (what) => trouble.push(`${event}: ${what.text?.() ?? what}`));
    await page.goto(url);
    return { page, trouble };
  }

  const PHONE = { viewport: { width: 320, height: 640 } };
  const overflow = (page) => page.evaluate(() => document.documentElement.scrollWidth - window.innerWidth);

  it.each(["exact", "partial", "contradicted", "hostile", "coarse", "drawn"])(
    "fits a phone and needs nothing else: %s",
    async (name) => {
      const { page, trouble } = await open(folders[name], PHONE);
      await page.getByRole("button", { name: "Open all evidence" }).click();
      expect(await page.locator("details:not([open])").count()).toBe(0);
      expect(await overflow(page)).toBe(0);
      const astray = await page.evaluate(() => [
        ...[...document.links]
          .filter((link) => !document.getElementById(link.getAttribute("href").slice(1)))
          .map((link) => link.href),
        ...[...document.querySelectorAll("svg > *")]
          .filter((shape) => {
            const [box, frame] = [shape.getBBox(), shape.ownerSVGElement.viewBox.baseVal];
            return box.x < 0 || box.y < 0 || box.x + box.width > frame.width || box.y + box.height > frame.height;
          })
          .map((shape) => shape.outerHTML),
      ]);
      expect([...astray, ...trouble]).toEqual([]);
    },
  );

  it.each(["exact", "partial", "contradicted", "drawn"])(
    "answers on a phone's first screen, and draws legibly: %s",
    async (name) => {
      const { page } = await open(folders[name], { viewport: { width: 390, height: 844 } });
      const { y, height } = await page.locator(".verdict").boundingBox();
      expect(y + height).toBeLessThan(844);
      const pictures = await page.locator("figure:not(.scenes) svg:visible").evaluateAll((all) =>
        all.map((svg) => ({
          text: (12 * svg.getBoundingClientRect().width) / svg.viewBox.baseVal.width,
          hidden: svg.parentElement.scrollWidth - svg.parentElement.clientWidth,
        })),
      );
      expect(pictures.length).toBeGreaterThan(0);
      expect(pictures.filter(({ text, hidden }) => text < 9.5 || hidden > 0)).toEqual([]);
    },
  );

  it("shows the failed attempt beside the one that worked, by keyboard and without scripts", async () => {
    const { page } = await open(folders.exact, { javaScriptEnabled: false });
    const panels = page.locator(".statements li").first().locator(".panel");
    expect(await panels.first().isVisible()).toBe(false);
    for (let tabs = 0; tabs < 30 && (await page.locator("summary:focus").count()) === 0; tabs++)
      await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    expect(await panels.allInnerTexts()).toEqual([
      expect.stringMatching(/Failed.* is not at /s),
      expect.stringMatching(/Worked.* is at /s),
    ]);
    const [failed, worked] = [await panels.first().boundingBox(), await panels.last().boundingBox()];
    expect(worked.y).toBe(failed.y);
  });

  it("tells the standings of claims apart without colour", async () => {
    const statuses = ["proved", "likely", "carried", "open"];
    const directory = editRecord(await learned("gripper"), ({ capabilities }) => {
      const held = capabilities.flatMap(({ claims }) => claims.filter(({ holds }) => holds));
      for (const [at, status] of statuses.entries()) held[at].status = status;
    });
    const { page } = await open(directory);
    const looks = await page.evaluate(
      (names) =>
        names.map((name) => {
          const item = document.querySelector(`.statements > .${name}`);
          return [getComputedStyle(item).borderLeftStyle, item.querySelector(".badge").textContent];
        }),
      statuses,
    );
    expect(new Set(looks.flat()).size).toBe(8);
  });

  it.each([
    ["light", "screen", false],
    ["dark", "screen", true],
    ["dark", "print", false],
  ])("has text of contrast 4.5 or more in %s on %s", async (colorScheme, media, dark) => {
    const { page } = await open(folders.contradicted);
    await page.emulateMedia({ colorScheme, media });
    const luminances = await page.evaluate(() => {
      const luminance = (name) => {
        document.body.style.color = `var(--${name})`;
        const channels = getComputedStyle(document.body)
          .color.match(/\d+/g)
          .map((value) => Number(value) / 255);
        const [red, green, blue] = channels.map((value) =>
          value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4,
        );
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
      };
      const inks = ["ink", "faint", "link", "proved", "likely", "carried", "open", "contradicted"];
      return { inks: inks.map(luminance), grounds: ["page", "card", "sunk"].map(luminance) };
    });
    const contrasts = luminances.inks.flatMap((ink) =>
      luminances.grounds.map((ground) => (dark ? ink / ground : ground / ink)),
    );
    expect(Math.min(...contrasts)).toBeGreaterThanOrEqual(4.5);
  });

  it("copies the PDDL, and prints all of it", async () => {
    const { page } = await open(folders.exact, { permissions: ["clipboard-read", "clipboard-write"] });
    await page.locator("#pddl").getByRole("button", { name: "Copy" }).first().click();
    await page.getByRole("button", { name: "Copied" }).waitFor();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(fileOf(folders.exact, "model.pddl"));
    await page.emulateMedia({ media: "print" });
    expect(
      await page
        .locator("#pddl pre")
        .first()
        .evaluate((pre) => pre.scrollHeight - pre.clientHeight),
    ).toBe(0);
  });

  it("shows markup in names and messages as text", async () => {
    const { page } = await open(folders.hostile);
    const start = HOSTILE.slice(0, HOSTILE.indexOf("\u001b"));
    for (const place of ["h1", "article h3", "summary i", "svg", "#summary details"]) {
      expect((await page.locator(place).allTextContents()).join(), place).toContain(
        place === "svg" ? "<img src=x" : start,
      );
    }
    expect([await page.locator("img").count(), await page.locator("script").count()]).toEqual([0, 1]);
  });

  it.skipIf(!dataDir)("stays under 5 MB, with its pictures, for the 30 capabilities of tidybot", async () => {
    const directory = await learned(join(dataDir, "data/ipc/tidybot-opt11-strips/domain.pddl"));
    const { page, trouble } = await open(directory, PHONE);
    expect(statSync(join(directory, "report.html")).size).toBeLessThan(5_000_000);
    expect([
      await page.locator("article").count(),
      await page.locator(":is(#relations, #progress) svg:not(.narrow)").count(),
    ]).toEqual([30, 3]);
    expect([await overflow(page), ...trouble]).toEqual([0]);
  });
});
