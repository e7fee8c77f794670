// What a user drops or picks, and what among it can be opened.
import type { Opening } from "./protocol";

/** By their paths, which start with the name of a folder that was dropped. */
export type Dropped = Map<string, Blob>;

const mostFiles = 100_000;
// The likeliest to be meant come first. The engine judges by content; these only choose among several.
const endings = [
    /\.csave$/i,
    /\.(crec|jsonl)$/i,
    /\.rep$/i,
    /\.(scm|scx|chk|tmx|tmj)$/i,
    /\.wnd$/i,
    /\.(glb|gltf)$/i,
    /(^|\/)models\/(?!materials\.)[^/]*\.toml$/i,
];

async function gather(entry: FileSystemEntry, into: Dropped): Promise<void> {
    if (entry.name.startsWith(".")) return;
    if (into.size >= mostFiles) throw new Error(`that is more than the limit of ${String(mostFiles)} files`);
    if (entry.isFile) {
        const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
        into.set(entry.fullPath.slice(1), file);
        return;
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    for (;;) {
        const some = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
        if (some.length === 0) return;
        await Promise.all(some.map((each) => gather(each, into)));
    }
}

export function fromPicker(files: Iterable<File>): Dropped {
    return new Map(Array.from(files, (file) => [file.webkitRelativePath || file.name, file]));
}

export async function fromDrop(transfer: DataTransfer): Promise<Dropped> {
    // They can be asked for only during the event.
    const entries = Array.from(transfer.items, (item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
    if (entries.length === 0) return fromPicker(transfer.files);
    const dropped: Dropped = new Map();
    for (const entry of entries) await gather(entry, dropped);
    return dropped;
}

/** Files that were dropped themselves come before those in folders. */
export function candidatesIn(dropped: Dropped): string[] {
    const paths = [...dropped.keys()];
    const isLoose = (path: string): boolean => !path.includes("/");
    const rank = (path: string): number => {
        const kind = endings.findIndex((ending) => ending.test(path));
        return kind < 0 ? Infinity : kind + (isLoose(path) ? 0 : endings.length);
    };
    const known = paths.filter((path) => rank(path) < Infinity);
    known.sort((one, other) => rank(one) - rank(other) || one.localeCompare(other));
    // Such as a feed in a .json file, beside the folder of its art.
    const others = known.some(isLoose) ? [] : paths.filter(isLoose).sort();
    return [...others, ...known];
}

/** Each folder is laid over the built-in data, as --data would, and so are the loose files, which may be models. */
export function openingOf(dropped: Dropped, path: string): { opening: Opening; files: Dropped } {
    const files = new Map(dropped);
    const folders = new Set<string>();
    const loose = [...dropped].filter(([name]) => !name.includes("/"));
    for (const name of dropped.keys()) {
        if (name.includes("/")) folders.add(name.slice(0, name.indexOf("/")));
    }
    if (loose.some(([name]) => /\.(glb|gltf|toml)$/i.test(name))) {
        for (const [name, file] of loose) files.set(`models/${name}`, file);
    }
    const title = path.slice(path.lastIndexOf("/") + 1);
    return { opening: { title, path, dataFolders: [".", ...folders] }, files };
}
