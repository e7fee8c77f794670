// Runs the engine, so that nothing it does can stall the page. A worker opens one thing, and is then ended.
import create, { type Instance } from "craterline-engine";
import { readBundle } from "../bundle";
import { type Farewell, type Outcome, type Reply, type Start, type Status, type Turn, userFolder } from "../protocol";
import { drawGlyph } from "./glyphs";
import { UserFileWatcher } from "./user_files";

let engine: Instance;
let watcher: UserFileWatcher | undefined;

function call(request: object): Reply {
    const text = engine.stringToNewUTF8(JSON.stringify(request));
    const reply = engine.UTF8ToString(engine._engine_call(text));
    engine._free(text);
    return JSON.parse(reply) as Reply;
}

async function start({ module, bundle, dropped, userFiles, ...request }: Start): Promise<Reply> {
    const reading = readBundle(bundle);
    engine = await new Promise((resolve, reject) => {
        create({
            instantiateWasm: (imports, receive) => void WebAssembly.instantiate(module, imports).then(receive, reject),
            preRun: (instance) => (instance.ENV.CRATERLINE_CACHE_MB = "0"),
            drawGlyph(character, em, bold, address) {
                const { square, advance } = drawGlyph(character, em, bold);
                engine.HEAPU8.set(square.data, address);
                return advance;
            },
        }).then(resolve, reject);
    });
    const { FS } = engine;
    const write = (path: string, bytes: Uint8Array): void => {
        FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        FS.writeFile(path, bytes, { canOwn: true });
    };
    for (const [path, bytes] of (await reading).files) write(path, bytes);
    for (const [path, { bytes, modified }] of userFiles) {
        write(path, bytes);
        FS.utime(path, modified, modified);
    }
    FS.mkdirTree(userFolder);
    watcher = new UserFileWatcher(FS);
    // From there, messages name a file as the native program would.
    FS.mkdirTree("/dropped");
    FS.mount(FS.filesystems.WORKERFS, { blobs: [...dropped].map(([name, data]) => ({ name, data })) }, "/dropped");
    FS.chdir("/dropped");
    return call(request);
}

function takeTurn({ step, soundFrames, spare }: Turn): Outcome {
    const began = performance.now();
    const status = call(step) as Status;
    const engineMs = performance.now() - began;
    const outcome: Outcome = { status, userFiles: new Map(), engineMs, workerMs: 0, memoryBytes: engine.HEAPU8.length };
    if (status.fatal) return outcome;
    if (status.drew) {
        const length = step.width * step.height * 4;
        const from = engine._engine_pixels();
        outcome.pixels = spare?.byteLength === length ? spare : new ArrayBuffer(length);
        new Uint8Array(outcome.pixels).set(engine.HEAPU8.subarray(from, from + length));
    }
    outcome.workerMs = performance.now() - began;
    if (status.sounds && soundFrames > 0) {
        const from = engine._engine_sound(soundFrames);
        outcome.sound = new Int16Array(engine.HEAPU8.buffer.slice(from, from + soundFrames * 4));
    }
    if (watcher && (step.events.length > 0 || status.atRest)) outcome.userFiles = watcher.changed(status.atRest);
    return outcome;
}

async function answer(request: Start | Turn | Farewell): Promise<void> {
    try {
        if ("step" in request) {
            const outcome = takeTurn(request);
            postMessage(outcome, { transfer: outcome.pixels ? [outcome.pixels] : [] });
        } else if ("close" in request) {
            postMessage({ status: call(request), userFiles: watcher?.changed(true) });
        } else {
            postMessage({ status: await start(request) });
        }
    } catch (fault) {
        postMessage({ status: { fatal: fault instanceof Error ? fault.message : "the engine stopped" } });
    }
}

onmessage = (message: MessageEvent<Start | Turn | Farewell>) => void answer(message.data);
