import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { asPdf, asPng, LINE, MARGIN, printed, SQUARES } from "../host/tools/scan/pages.ts";
import { PROJECT } from "../support/paths.ts";
import { axeViolations, button, eventually, PHONE, useBrowser } from "./fixture.ts";
import { BASIC, benchTag, editor, expectListing, expectOnScreen, listingOf } from "./workbench.ts";
import { menu, openFile, OPTIONS, programNames } from "./workbench.ts";

/** There is no line 58, and the sum is kept in Q but printed from T. */
const MISPRINTED = SQUARES.replace("40 NEXT I", "40 NEXT I:GOTO 58").replace("T=T+", "Q=Q+");
const HALVES = SQUARES.split(/(?=50 PRINT)/);

const web = useBrowser();
const open = async (options?, attributes = "") => {
  const page = await web.open(benchTag(`model="trs80-basic" ${attributes}`, BASIC), {
    ...OPTIONS,
    ...options,
  });
  await page.locator("retro-workbench").evaluate((bench) => bench.ready);
  return page;
};
const dialog = (page) => page.getByRole("dialog", { name: "Scan" });
const expectSaid = (page, role, text) =>
  eventually(() => dialog(page).getByRole(role).textContent()).toContain(text);
const marked = (page) => editor(page).locator(".doubt").allTextContents();
const fetched = () => web.server.requests.splice(0).filter((path) => path.includes("retro-scan"));
const keptReviews = (page) =>
  page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("retro-workbench-scans"));
    return done(database.transaction("reviews").objectStore("reviews").count());
  });

async function drop(target, name, bytes) {
  const dataTransfer = await target.evaluateHandle(
    (_, [name, base64]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(base64), (each) => each.charCodeAt(0))], name));
      return transfer;
    },
    [name, Buffer.from(bytes).toString("base64")],
  );
  await target.dispatchEvent("drop", { dataTransfer });
}

test("a dropped page is boxed, reviewed by keys and run, as a new program", async () => {
  const page = await open({
    headers: {
      "content-security-policy": "default-src 'self' 'wasm-unsafe-eval'; worker-src blob:; img-src data:",
    },
  });
  expect(fetched()).toEqual([]);
  const picture = printed(`${MISPRINTED}120 END`);
  await drop(editor(page), "squares.png", asPng(picture));
  await expectSaid(page, "status", "9 lines were read");
  expect(fetched()).toEqual(["/dist/retro-scan.js"]);
  expect(await axeViolations(page)).toEqual([]);

  const sheet = await page.locator(".sheet").boundingBox();
  await page.mouse.move(sheet.x + 2, sheet.y + 2);
  await page.mouse.down();
  await page.mouse.move(
    sheet.x + sheet.width,
    sheet.y + (sheet.height * (MARGIN + 8 * LINE - 3)) / picture.height,
  );
  await page.mouse.up();
  await expectSaid(page, "status", "8 lines were read");
  await button(page, "Open the listing").click();
  await expectListing(page, MISPRINTED);
  expect(await programNames(page)).toEqual(["Sample", "squares"]);

  const review = page.getByRole("region", { name: "Review" });
  for (let left = (await marked(page)).length; left > 0; left--) {
    if ((await review.textContent()).includes("there is no line 58")) break;
    await page.keyboard.press("F8");
  }
  const row = review.getByRole("img", { name: "Printed row: 40 NEXT I:GOTO 58" });
  const hasInk = (canvas) =>
    canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.includes(35);
  await eventually(() => row.locator("canvas").evaluate(hasInk)).toBe(true);
  expect(await axeViolations(page)).toEqual([]);
  await page.keyboard.press("F2");
  expect(await listingOf(page)).not.toContain("GOTO 58");
  await page.keyboard.press("ControlOrMeta+z");
  await expectListing(page, MISPRINTED);
  await page.keyboard.press("End");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("0");

  for (const key of [
    "Home",
    "ArrowDown",
    "ArrowDown",
    "ArrowDown",
    ...Array(4).fill("ArrowRight"),
    "Delete",
    "T",
  ])
    await page.keyboard.press(key);
  await button(page, "Make 1 more T").waitFor();
  await page.keyboard.press("Shift+F2");
  await expectListing(page, SQUARES.replace("40 NEXT I", "40 NEXT I:GOTO 50"));
  await page.keyboard.press("ControlOrMeta+Enter");
  await expectOnScreen(page, "THE TOTAL IS 650");

  await menu(page, "Program").selectOption("Sample");
  await expectListing(page, BASIC);
  expect(await review.count()).toBe(0);
});

test("on a phone, a PDF's pages are chosen and its doubts tapped through", async () => {
  const page = await open(PHONE);
  await button(page, "Files").tap();
  const pages = ["A", HALVES[0].replace("NEXT I", "NEXT I:GOTO 58"), HALVES[1], "B"].map((text) =>
    printed(text),
  );
  await openFile(page, "magazine.pdf", asPdf(pages));
  for (const answer of ["2-9", "2-3"]) {
    await page.getByRole("textbox", { name: "Pages" }).fill(answer);
    await button(page, "Read").tap();
    if (answer === "2-9") await expectSaid(page, "alert", "Give pages from 1 to 4");
  }
  await button(page, "Open the listing").tap();
  await expectListing(page, SQUARES.replace("NEXT I", "NEXT I:GOTO 58"));
  await eventually(() => marked(page)).not.toEqual([]);
  const doubts = await marked(page);
  await button(page, "Next doubt").tap();
  await eventually(() => keptReviews(page)).toBe(2);
  await page.reload();
  await page.getByRole("region", { name: "Review" }).waitFor();
  await eventually(() => marked(page)).toEqual(doubts.slice(1));
  while ((await marked(page)).length > 0) await button(page, "Next doubt").tap();
  await page.getByText("No doubts left").waitFor();
  expect(await marked(page)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  await button(page, "End the review").tap();
  await eventually(() => keptReviews(page)).toBe(0);
});

test("what cannot be read is refused, and the program stays", async () => {
  const page = await open({}, 'scan-src="/elsewhere/reader.js"');
  const png = asPng(printed(SQUARES));
  const huge = Buffer.from(png).fill(0x7f, 18, 20).fill(0x7f, 22, 24);
  const refuse = async (name, bytes, reason) => {
    await drop(editor(page), name, bytes);
    await expectSaid(page, "alert", reason);
    expect(await button(page, "Open the listing").isDisabled()).toBe(true);
    await page.keyboard.press("Escape");
    await dialog(page).waitFor({ state: "detached" });
  };
  await refuse("page.png", png, "could not be fetched from");
  web.server.put("/elsewhere/reader.js", readFileSync(`${PROJECT}/dist/retro-scan.js`));
  await refuse("cut.png", png.subarray(0, png.length / 2), "cut.png: this picture is damaged");
  await refuse("huge.png", huge, "the limit is 64 million pixels");
  await refuse("prose.png", asPng(printed("Nothing to see\non this page")), "no listing was found");
  await expectListing(page, BASIC);
  expect(await programNames(page)).toEqual(["Sample"]);
});

test("the reader is at most 1.5 MB to download", () =>
  expect(gzipSync(readFileSync(`${PROJECT}/dist/retro-scan.js`)).length).toBeLessThan(1_500_000));
