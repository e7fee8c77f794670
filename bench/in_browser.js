// The benchmark's rows for pages in Chromium: in_browser.js PROGRAM BATTLE.crec ADDRESS [LONG_FEED] RESULTS.json
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { argv } from "node:process";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { PNG } from "pngjs";
import { compare, launch, Tab } from "../tests/web/browser.js";

const [program, battle, battleAddress, feed, results] = argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "craterline-"));
const rows = [];

const craterline = (...words) => execFileSync(program, words, { cwd: folder, encoding: "utf8", maxBuffer: Infinity });
const median = (values) => values.toSorted((one, other) => one - other)[values.length >> 1];
const rounded = (value, digits = 1) => Number(value.toFixed(digits));

/** Each in a new browser, which has compiled and cached nothing. */
async function inPage(name, address, work) {
    const browser = await launch();
    try {
        const tab = await Tab.open(browser, `${pathToFileURL(join(folder, name))}#${address}`);
        await tab.settle();
        return await work(tab, browser);
    } finally {
        await browser.close();
    }
}

async function turnsDuring(tab, work) {
    const before = await tab.page.evaluate(() => turns.length);
    await work();
    return tab.page.evaluate((from) => turns.slice(from).filter((turn) => turn.drew), before);
}

async function difference(tab, recording, address) {
    const flags = [...new URLSearchParams(address)].flatMap(([key, value]) => [`--${key}`, value]);
    craterline("render", recording, ...flags, "-o", "native.png");
    const { share, most, mean } = compare(
        await tab.screenshot(),
        PNG.sync.read(readFileSync(join(folder, "native.png"))),
    );
    return { percent_differing: rounded(100 * share, 3), most_apart: most, mean_apart: rounded(mean, 3) };
}

/** From one picture on the screen to the next, once it has had a while to choose its resolution. */
async function playing(tab, seconds) {
    await tab.page.keyboard.press("Space");
    await sleep(seconds * 500);
    const shown = await turnsDuring(tab, () => sleep(seconds * 1000));
    const each = (shown.at(-1).at - shown[0].at) / (shown.length - 1);
    return [{ page: each }, { frames_a_second: rounded(1000 / each) }];
}

/** The most that the tab's process has held, with the browser's own share. */
async function peakMegabytes(browser) {
    const { processInfo } = await (await browser.target().createCDPSession()).send("SystemInfo.getProcessInfo");
    const peaks = processInfo
        .filter(({ type }) => type === "renderer")
        .map(({ id }) => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))[1]));
    return Math.round((Math.max(...peaks) * 1024) / 1e6);
}

async function timeBattle() {
    craterline("render", battle, "-o", "battle.html");
    await inPage("battle.html", `${battleAddress}&hud=0`, async (tab) => {
        const apart = await difference(tab, battle, battleAddress);
        const playThrough = async () => {
            for (const key of ["Home", "Space"]) await tab.page.keyboard.press(key);
            await tab.until(/speed/);
            await tab.until(/ended/);
            await tab.page.keyboard.press("Space");
            await tab.settle(/paused/);
        };
        // At first all the art is new.
        for (let round = 0; round < 5; ++round) await playThrough();
        const shown = await turnsDuring(tab, playThrough);
        const [engine, handed_over] = ["engineMs", "workerMs"].map((key) => median(shown.map((turn) => turn[key])));
        rows.push(["web-battle", { engine, handed_over }, apart]);
    });
    await inPage("battle.html", `${battleAddress}&view=first`, async (tab) => {
        for (const key of ["-", "-"]) await tab.page.keyboard.press(key);
        rows.push(["web-crowd", ...(await playing(tab, 6))]);
    });
}

async function timeLongGame() {
    craterline("record", feed, "-o", "long.crec");
    craterline("render", "long.crec", "-o", "long.html");
    const { fights } = JSON.parse(craterline("info", "--json", "long.crec"));
    const deaths = ({ losses }) =>
        Object.values(losses)
            .flatMap(Object.values)
            .reduce((sum, count) => sum + count);
    const fight = fights.reduce((most, each) => (deaths(each) > deaths(most) ? each : most));
    const address = `tick=${(fight.first_tick + fight.last_tick) >> 1}&at=${Math.round(fight.x)},${Math.round(fight.y)}`;

    const opening = [];
    for (let run = 0; run < 3; ++run) {
        opening.push(await inPage("long.html", address, (tab) => tab.page.evaluate(() => turns[0].at)));
    }
    const counts = { page_mb: rounded(statSync(join(folder, "long.html")).size / 1e6, 2) };
    Object.assign(
        counts,
        await inPage("long.html", `${address}&hud=0`, (tab) => difference(tab, "long.crec", address)),
    );
    rows.push(["web-open", { first_picture: median(opening) }, counts]);

    await inPage("long.html", address, async (tab, browser) => {
        rows.push(["web-play", ...(await playing(tab, 6))]);
        for (const key of ["Space", "g", "PageUp", "PageUp", "PageDown", "PageDown", "g", "v"]) {
            await tab.page.keyboard.press(key);
            await sleep(100);
            await tab.settle();
        }
        const [ms, rate] = await playing(tab, 8);
        const engine_mb = await tab.page.evaluate(() => Math.round(turns.at(-1).memoryBytes / 1e6));
        rows.push(["web-first", ms, { ...rate, engine_mb, process_mb: await peakMegabytes(browser) }]);
    });
}

try {
    await timeBattle();
    if (feed) await timeLongGame();
    writeFileSync(results, JSON.stringify(rows));
} finally {
    rmSync(folder, { recursive: true });
}
