// What the browser tests share. Their screenshots are left in build/tests/screenshots.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { PNG } from "pngjs";
import { compare } from "./browser.js";

const program = process.env.CRATERLINE_PROGRAM;
export const build = dirname(program);
export const source = fileURLToPath(new URL("../..", import.meta.url));
export const skirmish = join(source, "examples/skirmish.jsonl");
export const corpus = process.env.CRATERLINE_CORPUS;
export const needsCorpus = { skip: !corpus && "CRATERLINE_CORPUS is not set" };
export const folder = mkdtempSync(join(tmpdir(), "craterline-test-"));
after(() => rmSync(folder, { recursive: true }));

export function run(command, words, status = 0) {
    const env = { ...process.env, XDG_CACHE_HOME: join(build, "tests/cache"), PYTHONPATH: join(build, "python") };
    const done = spawnSync(command, words.map(String), { cwd: folder, env, encoding: "utf8" });
    assert.equal(done.status, status, done.stderr);
    return done;
}

export const craterline = (...words) => run(program, words);
export const refusal = (...words) => run(program, words, 1).stderr.trim();
export const python = (...words) => run(process.env.CRATERLINE_PYTHON, ["-B", ...words]);

export function write(name, content) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
}

export const lines = (...objects) => objects.map((each) => `${JSON.stringify(each)}\n`).join("");
export const urlOf = (name, address) => pathToFileURL(join(folder, name)).href + (address ? `#${address}` : "");
export const readPng = (name) => PNG.sync.read(readFileSync(join(folder, name)));

export function header(names = ["Red", "Blue"]) {
    const rows = Array.from({ length: 64 }, (_, y) =>
        Array.from({ length: 96 }, (_, x) => ".,"[((x >> 2) + (y >> 2)) % 2]).join(""),
    );
    return {
        craterline: 1,
        map: { legend: { ".": "grass", ",": "dirt" }, rows },
        players: names.map((name) => ({ name })),
    };
}

/** Tank 1 drives east for 100 seconds. Tank 2, of the other player, stands far out of its sight. */
export function longDrive(names) {
    const tanks = (x) => [
        { id: 1, type: "tank", owner: 0, x, y: 800 },
        { id: 2, type: "tank", owner: 1, x: 2800, y: 1800 },
    ];
    return lines(header(names), { tick: 0, units: tanks(1000) }, { tick: 2400, units: tanks(1600) });
}

export function shotPath(name) {
    mkdirSync(join(build, "tests/screenshots"), { recursive: true });
    return join(build, "tests/screenshots", `${name}.png`);
}

/** The two C libraries round a sine differently now and then, which moves an edge or a shade by a hair. */
export function assertAlike(picture, nativeFlags) {
    craterline("render", ...nativeFlags, "--size", `${picture.width}x${picture.height}`, "-o", "native.png");
    const { share, mean } = compare(picture, readPng("native.png"));
    assert.ok(share < 0.002 && mean < 0.005, `${share} of the pixels differ, by ${mean} in the mean`);
}

export async function eventually(test) {
    for (let tries = 0; tries < 1800; ++tries, await sleep(50)) {
        const found = await test();
        if (found) return found;
    }
    assert.fail(`never: ${test}`);
}
