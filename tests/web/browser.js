// Drives pages in a real browser, for the tests and the benchmark.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, join } from "node:path";
import { PNG } from "pngjs";
import puppeteer from "puppeteer-core";

const patience = 90_000;

// Neither may look for the network.
const chromiumFlags = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];
const firefoxSettings = { "network.dns.disabled": true, "network.dns.forceResolve": "127.0.0.1" };

export function launch(name = "chromium") {
    const executablePath = execFileSync("which", [name], { encoding: "utf8" }).trim();
    return name === "chromium"
        ? puppeteer.launch({ executablePath, args: chromiumFlags })
        : puppeteer.launch({ executablePath, browser: "firefox", extraPrefsFirefox: firefoxSettings });
}

/** On loopback. `asked` lists each request. */
export async function serve(folder) {
    const asked = [];
    const server = createServer((request, response) => {
        asked.push(`${request.method} ${request.url.split("?")[0]}`);
        const name = basename(request.url.split("?")[0]) || "index.html";
        response.setHeader("Content-Type", name.endsWith(".html") ? "text/html" : "application/octet-stream");
        readFile(join(folder, name)).then(
            (bytes) => response.end(bytes),
            () => response.writeHead(404).end(),
        );
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    const close = () => server.close().closeAllConnections();
    return { url: `http://127.0.0.1:${server.address().port}/`, asked, close };
}

/** A browser's tab, which notes each turn of the engine in `window.turns`. */
export class Tab {
    faults = [];

    static async open(browser, url, viewport = {}, prepare = () => {}) {
        const tab = new Tab();
        const page = (tab.page = tab.frame = await browser.newPage());
        page.setDefaultTimeout(patience);
        page.on("pageerror", (fault) => tab.faults.push(fault.message));
        page.on("dialog", (dialog) => dialog.accept());
        await page.setViewport({ width: 1280, height: 800, ...viewport });
        await page.evaluateOnNewDocument(() => {
            window.turns = [];
            addEventListener("craterline-turn", ({ detail }) => turns.push({ ...detail, at: performance.now() }));
        });
        await page.evaluateOnNewDocument(prepare);
        await page.goto(url);
        return tab;
    }

    state() {
        return this.frame.evaluate(() => turns.at(-1)?.state ?? "");
    }

    /** Gives the match. */
    async until(pattern, atRest = false) {
        const test = (source, rests) => {
            const turn = turns.at(-1);
            return turn && (turn.atRest || !rests) && new RegExp(source).exec(turn.state)?.slice();
        };
        try {
            return await (await this.frame.waitForFunction(test, { polling: 50 }, pattern.source, atRest)).jsonValue();
        } catch {
            throw new Error(`never ${pattern}, but "${await this.state()}" with ${await this.notices()}`);
        }
    }

    /** Until the picture is final. */
    settle(pattern = /.*/) {
        return this.until(pattern, true);
    }

    notices(kind = "div") {
        return this.frame.$$eval(`#notices ${kind} span`, (all) => all.map((each) => each.textContent));
    }

    /** By the name that a screen reader gives it. */
    click(name) {
        return this.frame.locator(`::-p-aria([name="${name}"][role="button"])`).click();
    }

    async screenshot(path) {
        return PNG.sync.read(Buffer.from(await this.page.screenshot({ path })));
    }

    /** Files and folders on the disk, as from a file manager. */
    async drop(...files) {
        const session = await this.page.createCDPSession();
        for (const type of ["dragEnter", "dragOver", "drop"]) {
            const data = { items: [], files, dragOperationsMask: 1 };
            await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
        }
    }
}

/** How many pixels differ, as a share, and the most that any channel does. */
export function compare(one, other) {
    if (one.width !== other.width || one.height !== other.height) {
        throw new Error(`${one.width}x${one.height} against ${other.width}x${other.height}`);
    }
    let [differing, most, sum] = [0, 0, 0];
    for (let at = 0; at < one.data.length; at += 4) {
        const apart = Math.max(
            ...[0, 1, 2].map((channel) => Math.abs(one.data[at + channel] - other.data[at + channel])),
        );
        differing += apart > 0 ? 1 : 0;
        most = Math.max(most, apart);
        sum += apart;
    }
    const pixels = one.width * one.height;
    return { share: differing / pixels, most, mean: sum / pixels };
}
