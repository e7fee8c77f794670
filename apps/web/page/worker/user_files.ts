import type { FileSystem } from "craterline-engine";
import { type UserFiles, userFolder } from "../protocol";

/** Notices what the game writes: its settings, saves and recordings. */
export class UserFileWatcher {
    private readonly stamps = new Map<string, string>();

    constructor(private readonly system: FileSystem) {
        this.changed(true);
    }

    /** A recording grows with each second of a game, so it can be left for later. */
    changed(withRecordings: boolean, folder = userFolder, found: UserFiles = new Map()): UserFiles {
        // A file that is being written has a hidden name.
        for (const name of this.system.readdir(folder).filter((each) => !each.startsWith("."))) {
            const path = `${folder}/${name}`;
            const { mode, size, mtime } = this.system.stat(path);
            const stamp = [size, mtime.getTime()].join();
            if (this.system.isDir(mode)) {
                this.changed(withRecordings, path, found);
            } else if (this.stamps.get(path) !== stamp && (withRecordings || !name.endsWith(".crec"))) {
                this.stamps.set(path, stamp);
                found.set(path, { bytes: this.system.readFile(path), modified: mtime.getTime() });
            }
        }
        return found;
    }
}
