// The site, served on loopback to Chromium.
import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { launch, serve, Tab } from "./browser.js";
import * as h from "./harness.js";

const { craterline, eventually, folder, shotPath } = h;
let browser, server;

before(async () => {
    craterline("site", "-o", "site");
    server = await serve(join(folder, "site"));
    browser = await launch();
});
after(async () => {
    await browser.close();
    server.close();
});

async function onSite(work, { address = "", viewport, prepare } = {}) {
    const tab = await Tab.open(browser, server.url + address, viewport, prepare);
    await tab.page.waitForSelector("body.site");
    await work(tab);
    assert.deepEqual([...tab.faults, ...(await tab.notices(".error"))], []);
    await tab.page.close();
}

/** Until it shows. */
async function open(tab, title, action) {
    await action();
    await eventually(
        async () => (await tab.page.title()) === `${title} - Craterline` || (await tab.notices(".error")).length > 0,
    );
    assert.deepEqual(await tab.notices(".error"), []);
    await tab.page.waitForSelector("#loading", { hidden: true });
}

async function canvasOf(tab, name) {
    await (await tab.page.$("canvas")).screenshot({ path: join(folder, "canvas.png") });
    await tab.screenshot(shotPath(name));
    return h.readPng("canvas.png");
}

test("each sample opens, and a link shows a moment of one", () =>
    onSite(async (tab) => {
        await tab.screenshot(shotPath("site"));
        for (const title of ["A layout", "A model", "From the ground", "A match"]) {
            await open(tab, title, () => tab.page.locator(`#samples ::-p-text(${title})`).click());
            assert.deepEqual(await tab.notices(), []);
            if (title !== "A layout") await tab.page.keyboard.press("Space");
            await tab.settle();
            await tab.screenshot(shotPath(`sample ${title}`));
            if (title !== "A match") await tab.click("Craterline");
        }
        const state = await tab.state();
        assert.match(tab.page.url(), /#sample=match&tick=\d+&at=/);
        await tab.page.reload();
        assert.equal((await tab.settle())[0], state);
    }));

test("dropped files open with what belongs to them, and none is uploaded", () =>
    onSite(
        async (tab) => {
            server.asked.length = 0;
            const feed = h.write("beetles.jsonl", h.python(join(h.source, "examples/own_model.py"), "mod").stdout);
            await open(tab, "beetles.jsonl", () => tab.drop(feed, join(folder, "mod")));
            await tab.settle(/tick 9 /);
            h.assertAlike(await canvasOf(tab, "dropped feed"), [
                feed,
                "--data",
                "mod",
                "--tick",
                9,
                "--follow",
                1,
                "--zoom",
                4,
            ]);

            await open(tab, "beetle.glb", () => tab.drop(join(folder, "mod/models/beetle.glb")));
            await open(tab, "meadow.tmx", () => tab.drop(join(h.source, "examples/tiled")));
            craterline("record", h.skirmish, "-o", "skirmish.crec");
            const picker = await tab.page.$("#pick-files");
            await open(tab, "skirmish.crec", () => picker.uploadFile(join(folder, "skirmish.crec")));
            cpSync(join(h.build, "share/craterline/gui"), join(folder, "skin"), { recursive: true });
            await open(tab, "Confirm.wnd", () => tab.drop(join(folder, "skin")));
            await open(tab, "Pause.wnd", () => tab.page.select("#others", "skin/Window/Pause.wnd"));
            await tab.page.mouse.move(0, 0);
            await tab.settle();
            h.assertAlike(await canvasOf(tab, "dropped layout"), ["skin/Window/Pause.wnd"]);
            assert.deepEqual([...server.asked, ...(await tab.notices())], []);
        },
        { address: "#tick=9&follow=1&zoom=4&hud=0", viewport: { width: 900, height: 600 } },
    ));

test("a bad or oversized file gives the native message, and the page lives on", () =>
    onSite(async (tab) => {
        await open(tab, "drive.jsonl", () => tab.drop(h.write("drive.jsonl", h.longDrive())));
        const wide = { craterline: 1, map: { legend: { ".": "grass" }, rows: [".".repeat(300)] } };
        const bad = {
            "noise.bin": Buffer.from("not a game"),
            "empty.crec": "",
            "wide.jsonl": h.lines(wide),
            "<b>.wnd": "FILE_VERSION = 2;\nSTARTLAYOUTBLOCK\nENDLAYOUTBLOCK\nWINDOW\n",
            "broken.glb": "glTF",
            "long.jsonl": `{"craterline": 1${" ".repeat(70 << 20)}`,
        };
        const said = async (name, wanted) => {
            await tab.drop(join(folder, name));
            await eventually(async () => (await tab.notices(".error")).some((text) => text.includes(name)));
            assert.deepEqual(await tab.notices(".error"), [wanted]);
        };
        for (const [name, content] of Object.entries(bad)) {
            h.write(name, content);
            await said(name, h.refusal("render", name, "-o", "out.png"));
        }
        for (const [gibibytes, cause] of [
            [1.99, "Out of memory"],
            [5, "File too large"],
        ]) {
            truncateSync(h.write(`${gibibytes}.crec`, ""), Math.round(gibibytes * 2 ** 30));
            await said(`${gibibytes}.crec`, `${gibibytes}.crec: cannot read: ${cause}`);
        }
        await tab.screenshot(shotPath("bad file"));
        await tab.click("Close this message");
        await tab.page.focus("canvas");
        await tab.page.keyboard.press("Home");
        await tab.until(/tick 1?\d /);
    }));

test("the game is played with sound, and its save outlasts a reload and loads in the native game", () => {
    const listen = () => {
        window.loudest = 0;
        const { start } = AudioBufferSourceNode.prototype;
        AudioBufferSourceNode.prototype.start = function (when) {
            window.loudest = this.buffer.getChannelData(0).reduce((most, each) => Math.max(most, each), loudest);
            start.call(this, when);
        };
    };
    const play = async (tab) => {
        const { keyboard, mouse } = tab.page;
        const bar = 40;
        const click = async (x, y, pattern) => {
            await mouse.click(x, y + bar);
            return tab.until(pattern);
        };
        const number = async (name) => Number((await tab.until(new RegExp(`${name} (\\d+)`)))[1]);
        await tab.click("Play against the computer");
        await tab.until(/MainMenu/);
        await tab.screenshot(shotPath("menu"));
        await click(240, 226, /Setup/);
        await click(860, 568, /supply 6.*1 selected/);
        await keyboard.press("q");
        await eventually(async () => (await number("supply")) > 6);
        await eventually(() => tab.page.evaluate(() => loudest > 0.01));
        await tab.screenshot(shotPath("game"));
        await keyboard.press("Escape");
        await tab.until(/Pause/);
        await click(640, 296, /Files/);
        await keyboard.type("my game");
        await keyboard.press("Enter");
        const tick = await number("tick");

        await tab.click("Craterline");
        await eventually(async () => {
            await tab.click("Saved games");
            await tab.page.waitForSelector("dialog[open]");
            const listed = await tab.page.$eval("#saved", (list) => list.textContent);
            await tab.click("Close");
            return listed.includes(".crec");
        });
        await tab.page.reload();
        const session = await browser.target().createCDPSession();
        await session.send("Browser.setDownloadBehavior", { behavior: "allow", downloadPath: folder });
        await tab.click("Saved games");
        await tab.click("Download my game.csave");
        await tab.screenshot(shotPath("saves"));
        await tab.click("Close");
        await eventually(() => existsSync(join(folder, "my game.csave")));
        const native = JSON.parse(
            craterline("simulate", "--load", "my game.csave", "--ticks", 500, "--json", "--save", "on.csave").stdout,
        );
        assert.ok(native.tick > 500 && native.tick <= tick + 500);

        await tab.click("Play against the computer");
        await tab.until(/MainMenu/);
        await click(240, 434, /Files/);
        await keyboard.press("Enter");
        assert.ok((await number("tick")) >= native.tick - 500);
        await open(tab, "on.csave", () => tab.drop(join(folder, "on.csave")));
        await eventually(async () => (await number("tick")) >= native.tick);
    };
    return onSite(play, { viewport: { height: 760 }, prepare: listen });
});

test("real maps, replays and layouts open", h.needsCorpus, () =>
    onSite(async (tab) => {
        for (const kind of ["maps", "replays"]) {
            const place = join(h.corpus, "starcraft", kind);
            for (const name of readdirSync(place).filter(
                (each) => /\.(sc[mx]|rep)$/.test(each) && each !== "truncated.rep",
            )) {
                await open(tab, name, () => tab.drop(join(place, name)));
                const { players = [] } = JSON.parse(craterline("info", "--json", join(place, name)).stdout);
                const shown = await tab.page.$eval("#eyes", (eyes) => eyes.textContent);
                if (kind === "replays")
                    assert.ok(
                        players.some((player) => shown.includes(player.name)),
                        shown,
                    );
            }
        }
        await tab.drop(join(h.corpus, "sage/game"));
        await tab.page.waitForSelector("#others", { visible: true });
        const menu = await tab.page.$$eval(
            "#others option",
            (all) => all.find(({ value }) => /\/OptionsMenu/.test(value)).value,
        );
        await open(tab, "OptionsMenu.wnd", () => tab.page.select("#others", menu));
        await tab.settle();
        await tab.screenshot(shotPath("generals"));
    }),
);
