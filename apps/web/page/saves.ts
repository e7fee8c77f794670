import { type UserFile, type UserFiles, userFolder } from "./protocol";

const storeName = "files";

function finished<Value>(request: IDBRequest<Value>): Promise<Value> {
    return new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error ?? new Error("the browser's storage failed"));
    });
}

async function transact<Value>(
    mode: IDBTransactionMode,
    work: (store: IDBObjectStore) => Promise<Value>,
): Promise<Value> {
    const opening = indexedDB.open("craterline", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(storeName);
    const database = await finished(opening);
    try {
        const transaction = database.transaction(storeName, mode, { durability: "strict" });
        const committed = new Promise((resolve, reject) => {
            transaction.oncomplete = resolve;
            transaction.onabort = () => reject(transaction.error ?? new Error("the browser's storage failed"));
        });
        return (await Promise.all([work(transaction.objectStore(storeName)), committed]))[0];
    } finally {
        database.close();
    }
}

/** The game's files. Settings and saves are kept by the browser, each by itself, so that two tabs lose nothing of each
 * other's. Recordings are large, and last for the visit. */
export class Saves {
    readonly files: UserFiles = new Map();

    async refresh(): Promise<void> {
        const [paths, contents] = await transact("readonly", (store) =>
            Promise.all([finished(store.getAllKeys()), finished(store.getAll() as IDBRequest<UserFile[]>)]),
        );
        contents.forEach((file, index) => this.files.set(paths[index] as string, file));
    }

    async keep(path: string, file: UserFile): Promise<void> {
        this.files.set(path, file);
        if (!path.endsWith(".crec")) await transact("readwrite", (store) => finished(store.put(file, path)));
    }

    async remove(path: string): Promise<void> {
        await transact("readwrite", (store) => finished(store.delete(path)));
        this.files.delete(path);
    }

    /** Those that the native game opens too. */
    get games(): [path: string, file: UserFile][] {
        const games = [...this.files].filter(([path]) => path !== `${userFolder}/settings.toml`);
        return games.sort(([one], [other]) => other.localeCompare(one));
    }
}
