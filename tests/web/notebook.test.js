// Python's pages, and the one that a notebook puts in a cell.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { launch, Tab } from "./browser.js";
import * as h from "./harness.js";

const cells = `
import sys, craterline
from craterline import Game, View

opened = Game.open(sys.argv[1])
opened.seek(33)
opened.save_html("opened.html", View(player=0, at=(400, 240), zoom=2), ticks=range(20, 70))
assert opened.units()["x"][1] < 300, "the game is where it was"

live = Game([["sand"] * 60] * 40, [{"name": '"><b>&amp;'}])
live.submit(7, [{"id": 1, "type": "tank", "owner": 0, "x": 900, "y": 600}])
live.save_html("moment.html")
live.record("live.crec")
for tick in range(8, 50):
    live.submit(tick, [{"id": 1, "type": "tank", "owner": 0, "x": 900 + tick, "y": 600}])
cell = live.show(View(height=500, follow=1, player=0))
assert len(repr(cell)) < 100
open("notebook.html", "w").write("<!doctype html><meta charset=utf-8><p>In [1]:</p>" + cell._repr_html_())
try:
    live.save_html("live.crec")
except craterline.Error as fault:
    print(fault)
`;
let browser, printed;

before(async () => {
    printed = h.python("-c", cells, h.skirmish).stdout;
    browser = await launch();
});
after(() => browser.close());

test("save_html takes a view and a stretch of ticks, and writes over no other kind of file", async () => {
    const tab = await Tab.open(browser, h.urlOf("opened.html"), { width: 640, height: 400 });
    await tab.settle(/tick 69 .*ended.*zoom 2.*eyes: Blue.*at 400,240/);
    await tab.page.keyboard.press("Home");
    await tab.until(/tick 2\d /);
    assert.match(printed, /live.crec.*\.html/);
});

test("a game that keeps no past gives its present", async () => {
    const tab = await Tab.open(browser, h.urlOf("moment.html"));
    await tab.settle(/tick 7 .*ended/);
});

test("show gives the viewer in a cell, with all that has been recorded", async () => {
    const tab = await Tab.open(browser, h.urlOf("notebook.html"));
    tab.frame = await (await tab.page.waitForSelector("iframe")).contentFrame();
    await tab.settle(/tick 49 .*ended.*eyes: "><b>&amp;.*following 1/);
    assert.equal(await tab.frame.evaluate(() => innerHeight), 500);
    await tab.click("Zoom in");
    await tab.page.keyboard.press("Space");
    await tab.page.keyboard.press("Home");
    await tab.settle(/tick [78] .*paused.*zoom 1.5/);
    await tab.screenshot(h.shotPath("notebook"));
    await tab.page.$eval("iframe", (cell) => (cell.style.marginTop = "3000px"));
    await tab.frame.$eval("#pause", (button) => button.click());
    await sleep(4000);
    assert.match(await tab.state(), /tick [1-3]?\d /, "it plays only while it is in sight");
    assert.deepEqual([...tab.faults, ...(await tab.notices())], []);
});
