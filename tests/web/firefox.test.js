import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { launch, serve, Tab } from "./browser.js";
import * as h from "./harness.js";

let browser;
before(async () => (browser = await launch("firefox-esr")));
after(() => browser.close());

test("a page from the disk draws the native picture, and takes input", async () => {
    h.craterline("render", h.skirmish, "-o", "skirmish.html");
    const tab = await Tab.open(browser, h.urlOf("skirmish.html", "tick=76&at=400,240&zoom=2&hud=0"), {
        width: 900,
        height: 600,
    });
    await tab.settle();
    h.assertAlike(await tab.screenshot(), [h.skirmish, "--tick", 76, "--at", "400,240", "--zoom", 2]);
    await tab.page.mouse.move(450, 300);
    await tab.page.mouse.wheel({ deltaY: -120 });
    await tab.settle(/zoom 3/);
    for (const key of ["h", "v"]) await tab.page.keyboard.press(key);
    await tab.settle(/first person/);
    await tab.screenshot(h.shotPath("firefox page"));
    assert.deepEqual([...tab.faults, ...(await tab.notices())], []);
});

test("the site opens a picked file, and starts a game", async (context) => {
    h.craterline("site", "-o", "site");
    const server = await serve(join(h.folder, "site"));
    context.after(server.close);
    const tab = await Tab.open(browser, server.url, { height: 760 });
    await tab.page.waitForSelector("body.site");
    await (await tab.page.$("#pick-files")).uploadFile(h.skirmish);
    await tab.until(/eyes: all/);
    await tab.page.click("#home");
    await tab.page.click("#play");
    await tab.until(/MainMenu/);
    await tab.page.mouse.click(240, 266);
    await tab.until(/Setup/);
    await tab.page.mouse.click(860, 608);
    await tab.until(/tick [3-9]\d/);
    await tab.screenshot(h.shotPath("firefox game"));
    assert.deepEqual([...tab.faults, ...(await tab.notices())], []);
});
