// The files that src/page/bundle.cpp packs, from inside the page or from beside it.
import type { Files, Opening, Sample } from "./protocol";

export interface Contents {
    files: [path: string, length: number][];
    opening?: Opening;
    samples?: Sample[];
}

function fromBase85(text: string): Uint8Array<ArrayBuffer> {
    const digits = new TextEncoder().encode(text);
    const words = new DataView(new ArrayBuffer((digits.length / 5) * 4));
    for (let at = 0; at < digits.length; at += 5) {
        let value = 0;
        for (let place = 4; place >= 0; --place) {
            const digit = digits[at + place] ?? 0;
            value = value * 85 + (digit === 125 ? 60 : digit) - 40;
        }
        words.setUint32((at / 5) * 4, value, true);
    }
    return new Uint8Array(words.buffer);
}

/** Until the browser has read more of the page. */
function moreOfThePage(): Promise<void> {
    return new Promise((resolve) => {
        const watcher = new MutationObserver(done);
        function done(): void {
            watcher.disconnect();
            document.removeEventListener("readystatechange", done);
            resolve();
        }
        watcher.observe(document.body, { childList: true, subtree: true });
        document.addEventListener("readystatechange", done);
    });
}

function isLoading(): boolean {
    return document.readyState === "loading";
}

function partsWithin(holder: HTMLElement): ReadableStream<Uint8Array<ArrayBuffer>> {
    let left = Number(holder.dataset.bytes);
    return new ReadableStream({
        async pull(stream) {
            // A part is whole once something follows it.
            while (isLoading() && !holder.firstElementChild?.nextSibling) await moreOfThePage();
            const part = holder.firstElementChild;
            if (!part?.nextSibling) throw new Error("it is cut off");
            const bytes = fromBase85(part.textContent).subarray(0, left);
            part.remove();
            stream.enqueue(bytes);
            left -= bytes.length;
            if (left === 0) stream.close();
        },
    });
}

async function partsFrom(source: string): Promise<ReadableStream<Uint8Array<ArrayBuffer>>> {
    if (location.protocol === "file:") throw new Error("this is a site, which needs a web server");
    const response = await fetch(source);
    if (!response.ok || !response.body) throw new Error(`${source} gave ${String(response.status)}`);
    return response.body;
}

/** Unpacked. `progress` hears how much has come, from 0 to 1. */
export async function loadBundle(progress: (share: number) => void): Promise<Blob> {
    while (isLoading() && !document.getElementById("bundle")) await moreOfThePage();
    const holder = document.getElementById("bundle");
    if (!holder) throw new Error("it is cut off");
    const source = holder.dataset.source;
    const parts = (source ? await partsFrom(source) : partsWithin(holder))
        .pipeThrough(counter((bytes) => progress(bytes / Number(holder.dataset.bytes))))
        .pipeThrough(new DecompressionStream("gzip"))
        .getReader();
    // Not through a Response, which would hide why the stream failed.
    const plain: Uint8Array<ArrayBuffer>[] = [];
    for (let part = await parts.read(); !part.done; part = await parts.read()) plain.push(part.value);
    return new Blob(plain);
}

function counter(report: (bytes: number) => void): TransformStream<Uint8Array<ArrayBuffer>, BufferSource> {
    let bytes = 0;
    return new TransformStream({
        transform(part, stream) {
            report((bytes += part.length));
            stream.enqueue(part);
        },
    });
}

/** The files whose paths start so. They share one buffer. */
export async function readBundle(bundle: Blob, folder = "/"): Promise<{ contents: Contents; files: Files }> {
    const start = 4 + new DataView(await bundle.slice(0, 4).arrayBuffer()).getUint32(0, true);
    const contents = JSON.parse(await bundle.slice(4, start).text()) as Contents;
    let end = start;
    // They are sorted, so those of a folder lie together.
    const places = contents.files
        .map(([path, length]) => ({ path, from: end, to: (end += length) }))
        .filter(({ path }) => path.startsWith(folder));
    const first = places[0]?.from ?? 0;
    const bytes = new Uint8Array(await bundle.slice(first, places.at(-1)?.to ?? 0).arrayBuffer());
    const files = places.map(({ path, from, to }) => [path, bytes.subarray(from - first, to - first)] as const);
    return { contents, files: new Map(files) };
}
