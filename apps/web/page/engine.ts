import type { Farewell, Outcome, Reply, Start, Turn, UserFiles } from "./protocol";

const longestFarewell = 10_000; // milliseconds

/** The page's end of a worker. It has one request under way at a time. */
export class Engine {
    private readonly worker: Worker;

    constructor(scriptUrl: string) {
        this.worker = new Worker(scriptUrl);
    }

    async start(request: Start): Promise<Reply> {
        return (await this.ask(request, [])).status;
    }

    takeTurn(turn: Turn): Promise<Outcome> {
        return this.ask(turn, turn.spare ? [turn.spare] : []);
    }

    /** A request that is under way is never answered. */
    end(): void {
        this.worker.terminate();
    }

    /** The same, but `keep` first gets all that the game has written. */
    close(keep: (files: UserFiles) => void): void {
        this.worker.onmessage = ({ data }: MessageEvent<Partial<Outcome>>) => {
            if (data.userFiles) keep(data.userFiles);
            if (data.status?.closed ?? data.status?.fatal) this.end();
        };
        this.worker.postMessage({ close: true } satisfies Farewell);
        setTimeout(() => this.end(), longestFarewell);
    }

    private ask(request: Start | Turn, transfer: Transferable[]): Promise<Outcome> {
        return new Promise((resolve, reject) => {
            this.worker.onmessage = ({ data }: MessageEvent<Outcome>) => {
                if (data.status.fatal) reject(new Error(data.status.fatal));
                else resolve(data);
            };
            this.worker.onerror = (event) => reject(new Error(event.message || "the engine could not be started"));
            this.worker.postMessage(request, transfer);
        });
    }
}
