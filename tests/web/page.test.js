// A page that `render` writes, opened from the disk in Chromium.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { compare, launch, Tab } from "./browser.js";
import * as h from "./harness.js";

const { craterline, eventually, shotPath, skirmish, urlOf } = h;
const hostile = '</script><img src=x onerror="window.hacked=1">';
let browser;

before(async () => {
    browser = await launch();
    h.write("drive <b>.jsonl", h.longDrive([hostile, "이영호"]));
    craterline("render", "drive <b>.jsonl", "-o", "drive.html");
    craterline("render", skirmish, "-o", "skirmish.html");
});
after(() => browser.close());

/** Any test fails on an exception in the page, and on a message that it has not taken away. */
async function inTab(url, work, viewport) {
    const tab = await Tab.open(browser, url, viewport);
    await work(tab);
    assert.deepEqual([...tab.faults, ...(await tab.notices())], []);
    await tab.page.close();
}

function pageLooksNative(name, input, flags, address, nativeFlags) {
    craterline("render", input, ...flags, "-o", `${name}.html`);
    const look = async (tab) => {
        await tab.settle();
        h.assertAlike(await tab.screenshot(shotPath(name)), [input, ...flags, ...nativeFlags]);
    };
    return inTab(urlOf(`${name}.html`, `${address}&hud=0`), look, { width: 640, height: 400 });
}

test("the picture is the native one: from above, through fog, in symbols and of a Tiled map", async () => {
    const moment = ["--tick", 76, "--at", "400,240"];
    await pageLooksNative("top", skirmish, [], "tick=76&at=400,240&zoom=2", [...moment, "--zoom", 2]);
    await pageLooksNative("fog", skirmish, ["--player", 0], "tick=76&at=400,240", moment);
    await pageLooksNative("symbols", skirmish, ["--style", "symbols", "--labels"], "tick=76&at=400,240", moment);
    const meadow = join(h.source, "examples/tiled/meadow.tmx");
    await pageLooksNative("tiled", meadow, [], "tick=0&at=200,150&zoom=3", ["--at", "200,150", "--zoom", 3]);
});

test("it carries the user's own models and sheets", async () => {
    h.write("beetles.jsonl", h.python(join(h.source, "examples/own_model.py"), "mod").stdout);
    craterline("pack", join(h.source, "examples/own-art"), "-o", "knights");
    const duel = join(h.source, "examples/own-art/duel.jsonl");
    for (const [name, feed, data] of [
        ["beetles", "beetles.jsonl", "mod"],
        ["knights", duel, "knights"],
    ]) {
        await pageLooksNative(name, feed, ["--data", data], "tick=9&follow=1&zoom=4", [
            "--tick",
            9,
            "--follow",
            1,
            "--zoom",
            4,
        ]);
    }
});

test("a dense screen gets a pixel for each of its own, and the page follows its window", async () => {
    const look = async (tab) => {
        await tab.settle(/zoom 2 /);
        h.assertAlike(await tab.screenshot(shotPath("dense")), [
            skirmish,
            "--tick",
            70,
            "--at",
            "400,240",
            "--zoom",
            2,
        ]);
        await tab.page.setViewport({ width: 333, height: 250, deviceScaleFactor: 3 });
        await eventually(() => tab.page.$eval("canvas", ({ width, height }) => width === 999 && height === 750));
    };
    await inTab(urlOf("skirmish.html", "tick=70&at=400,240&hud=0"), look, {
        width: 500,
        height: 300,
        deviceScaleFactor: 2,
    });
});

test("a player's page is the same whatever they did not see, and has no other eyes", async () => {
    const pageOf = (hidden, ...flags) => {
        const units = [
            { id: 1, type: "trooper", owner: 0, x: 200, y: 200 },
            { id: 2, owner: 1, x: 2500, y: 1500, ...hidden },
        ];
        const stats = [{ player: 1, gold: hidden.x }];
        h.write(
            "game.jsonl",
            h.lines(h.header(), { tick: 0, units, stats }, { tick: hidden.x, deaths: [2] }, { tick: 3000 }),
        );
        craterline("render", "game.jsonl", ...flags, "-o", "game.html");
        return readFileSync(join(h.folder, "game.html"));
    };
    const secrets = [
        { type: "tank", x: 2000 },
        { type: "nest", x: 2600, label: "plan" },
    ];
    assert.ok(!pageOf(secrets[0]).equals(pageOf(secrets[1])));
    assert.ok(pageOf(secrets[0], "--player", 0).equals(pageOf(secrets[1], "--player", 0)));
    await inTab(urlOf("game.html", "tick=1&player=1"), async (tab) => {
        await tab.settle(/eyes: Red/);
        await tab.page.keyboard.press("Tab");
        await tab.page.keyboard.press(".");
        await tab.settle(/tick 2 .*eyes: Red/);
        assert.ok(await tab.page.$eval("#eyes", (eyes) => eyes.disabled));
    });
});

test("it takes keys, the wheel, drags and its own controls, and the address follows", () =>
    inTab(urlOf("drive.html"), async (tab) => {
        const { keyboard, mouse } = tab.page;
        await tab.until(/tick [1-9].*speed 1/);
        await tab.click("Pause");
        const [, x, y] = (await tab.settle(/paused.*at (\d+),(\d+)/)).map(Number);
        await mouse.move(900, 500);
        await mouse.down();
        await mouse.move(700, 400, { steps: 4 });
        await mouse.up();
        await tab.settle(new RegExp(`at ${x + 200},${y + 100}`));
        await mouse.wheel({ deltaY: -120 });
        await tab.settle(/zoom 1.5/);
        await tab.click("Zoom in");
        await tab.settle(/zoom 2/);
        await mouse.click(740, 738);
        await tab.settle(/tick 1[12]\d\d /);
        await keyboard.press("End");
        await tab.page.select("#eyes", "1");
        assert.equal(await tab.page.evaluate(() => document.activeElement.id), "picture");
        const [, at] = await tab.settle(/tick 2400 .*eyes: 이영호.*at (\d+)/);
        assert.match(tab.page.url(), new RegExp(`#tick=2400&at=${at}[.,\\d]+&zoom=2&player=1$`));

        await tab.page.evaluate(() => (location.hash = "tick=0:10&follow=1&view=first"));
        await tab.settle(/tick 23[89] .*first person.*eyes: all.*inside 1/);
        await tab.screenshot(shotPath("inside"));
        await keyboard.press("Escape");
        await tab.until(/following 1/);
        await tab.page.waitForFunction(() => !document.pointerLockElement);
        await tab.click("Graphs");
        await tab.page.waitForSelector("#review[aria-pressed=true]");
        await tab.settle(/following 1/);
        await tab.screenshot(shotPath("panels"));
    }));

test("a link shows the same picture again, from the ground too", () =>
    inTab(urlOf("drive.html", "tick=900&at=1200,800&view=first&gaze=70,-9,40&hud=0"), async (tab) => {
        await tab.settle(/facing 70/);
        const first = await tab.screenshot(shotPath("ground"));
        await tab.page.reload();
        await tab.settle(/facing 70/);
        assert.ok(compare(first, await tab.screenshot()).mean < 0.5);
    }));

test("fingers drag and pinch", async () => {
    const touch = async (tab) => {
        await tab.settle(/zoom 1 .*at 1500,1000/);
        const one = await tab.page.touchscreen.touchStart(300, 400);
        await one.move(250, 400);
        await one.move(200, 350);
        await one.end();
        await tab.settle(/at 1600,1050/);
        const left = await tab.page.touchscreen.touchStart(160, 400);
        const right = await tab.page.touchscreen.touchStart(240, 400);
        for (const reach of [55, 75]) await Promise.all([left.move(200 - reach, 400), right.move(200 + reach, 400)]);
        await Promise.all([left.end(), right.end()]);
        await tab.settle(/zoom (1.5|2|3) /);
        await tab.screenshot(shotPath("phone"));
    };
    await inTab(urlOf("drive.html", "tick=5&at=1500,1000"), touch, {
        width: 400,
        height: 760,
        hasTouch: true,
        isMobile: true,
    });
});

test("it rests when paused and when hidden", () =>
    inTab(urlOf("drive.html", "tick=5"), async (tab) => {
        const turnsInASecond = async () => {
            const count = () => tab.page.evaluate(() => turns.length);
            const before = await count();
            await sleep(1000);
            return (await count()) - before;
        };
        await tab.settle();
        await eventually(async () => (await turnsInASecond()) === 0);
        await tab.page.keyboard.press("Space");
        assert.ok((await turnsInASecond()) > 0);
        const other = await browser.newPage();
        await eventually(() => tab.page.evaluate(() => document.hidden));
        await eventually(async () => (await turnsInASecond()) === 0);
        await other.close();
        await tab.page.bringToFront();
        await eventually(async () => (await turnsInASecond()) > 0);
    }));

test("names stay text, every control has one, and nothing is fetched", async () => {
    const tab = await Tab.open(browser, "about:blank");
    const asked = [];
    tab.page.on("request", (request) => asked.push(request.url().split(":")[0]));
    await tab.page.goto(urlOf("drive.html", "tick=5&zoom=<b>"));
    await tab.settle();
    assert.deepEqual(
        asked.filter((scheme) => !["blob", "data"].includes(scheme)),
        ["file"],
    );
    assert.equal(await tab.page.title(), "drive <b>.jsonl - Craterline");
    assert.deepEqual(await tab.notices(), ['the address: "zoom=<b>" must be a number like 2 or 0.5']);
    assert.deepEqual(await tab.page.$$eval("option", (all) => all.map(({ text }) => text)), [
        "Everything",
        hostile,
        "이영호",
    ]);
    assert.equal(await tab.page.$("img, b"), null);
    const flat = (node) => [node, ...(node.children ?? []).flatMap(flat)];
    const controls = flat(await tab.page.accessibility.snapshot()).filter(({ role }) =>
        /button|slider|combobox|application/.test(role),
    );
    assert.ok(controls.length >= 14);
    assert.deepEqual(
        controls.filter(({ name }) => !/^[A-Z]/.test(name)),
        [],
    );
    await tab.page.close();
});

test("the button saves the picture", () =>
    inTab(urlOf("skirmish.html", "tick=70&zoom=2"), async (tab) => {
        await tab.settle();
        const session = await browser.target().createCDPSession();
        await session.send("Browser.setDownloadBehavior", { behavior: "allow", downloadPath: h.folder });
        await tab.click("Save picture");
        await eventually(() => existsSync(join(h.folder, "skirmish 70.png")));
        await (await tab.page.$("canvas")).screenshot({ path: join(h.folder, "canvas.png") });
        assert.equal(compare(h.readPng("skirmish 70.png"), h.readPng("canvas.png")).most, 0);
    }));

test("a model and a layout make pages too", async () => {
    craterline("render", join(h.source, "data/models/tank.toml"), "-o", "model.html");
    await inTab(urlOf("model.html", "tick=30"), async (tab) => {
        await tab.settle(/tick 30 /);
        await tab.screenshot(shotPath("model"));
    });
    const layout = join(h.build, "share/craterline/gui/Window/Options.wnd");
    assert.equal(craterline("render", layout, "-o", "layout.html").stderr, "");
    await inTab(urlOf("layout.html"), async (tab) => {
        await tab.settle();
        await (await tab.page.$("canvas")).screenshot({ path: join(h.folder, "canvas.png") });
        h.assertAlike(h.readPng("canvas.png"), [layout]);
    });
});

test("a page that is cut off says so", async () => {
    const whole = readFileSync(join(h.folder, "skirmish.html"));
    h.write("cut.html", whole.subarray(0, whole.length / 2));
    const tab = await Tab.open(browser, urlOf("cut.html"));
    await eventually(async () => (await tab.notices(".error")).join().includes("it is cut off"));
    await tab.page.close();
});

test("a real replay is its orders, with its players", h.needsCorpus, async () => {
    const replays = join(h.corpus, "starcraft/replays");
    const replay = join(
        replays,
        h
            .run("ls", [replays])
            .stdout.split("\n")
            .find((name) => name.endsWith(".rep")),
    );
    const [player] = JSON.parse(craterline("info", "--json", replay).stdout).players;
    craterline("render", replay, "-o", "replay.html");
    await inTab(urlOf("replay.html", "tick=3:00"), async (tab) => {
        await tab.settle(/^3:00 /);
        assert.ok((await tab.page.$eval("#eyes", (eyes) => eyes.textContent)).includes(player.name));
        await tab.screenshot(shotPath("replay"));
    });
});
