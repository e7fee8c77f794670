import type { Engine } from "./engine";
import type { InputEvent, Operation, Outcome, Surface, UserFiles } from "./protocol";
import { Speakers } from "./speakers";

const longestStep = 0.1; // seconds; a stall must not become a leap
const mostPixels = 4096 * 2304;

export interface Audience {
    hear(outcome: Outcome): void;
    keep(files: UserFiles): void;
    lose(fault: unknown): void;
}

/** Gives an engine its turns, and shows its pictures. It asks for nothing while the engine rests or is out of sight. */
export class Stage {
    readonly speakers = new Speakers();
    private engine?: Engine;
    private events: (InputEvent | Operation)[] = [];
    private busy = false;
    private isInView = true;
    private lastTurn?: number;
    private spare?: ArrayBuffer;
    private realSize?: { width: number; height: number };

    constructor(
        readonly canvas: HTMLCanvasElement,
        private readonly audience: Audience,
    ) {
        // Safari lacks it. Elsewhere it is exact, where a product of points and density may be one off.
        const isExact = "devicePixelContentBoxSize" in ResizeObserverEntry.prototype;
        const watcher = new ResizeObserver(([entry]) => {
            const size = isExact ? entry?.devicePixelContentBoxSize[0] : undefined;
            this.realSize = size && { width: size.inlineSize, height: size.blockSize };
            this.wake();
        });
        watcher.observe(canvas, { box: isExact ? "device-pixel-content-box" : "content-box" });
        // A notebook's cell may be scrolled away, or on another of its tabs.
        new IntersectionObserver((entries) => {
            this.isInView = entries.at(-1)?.isIntersecting ?? true;
            this.wake();
        }).observe(canvas);
        document.addEventListener("visibilitychange", () => {
            this.lastTurn = undefined;
            if (document.hidden) this.speakers.rest();
            else this.wake();
        });
    }

    get surface(): Surface {
        const { width, height } = this.canvas.getBoundingClientRect();
        const rough = { width: width * devicePixelRatio, height: height * devicePixelRatio };
        const real =
            this.realSize &&
            Math.abs(this.realSize.width - rough.width) + Math.abs(this.realSize.height - rough.height) < 3
                ? this.realSize
                : rough;
        const share = Math.min(Math.sqrt(mostPixels / (real.width * real.height)), 1);
        const side = (pixels: number): number => Math.max(Math.round(pixels * share), 1);
        return { width: side(real.width), height: side(real.height), density: devicePixelRatio * share };
    }

    get isStretched(): boolean {
        const { width, height } = this.surface;
        return this.canvas.width !== width || this.canvas.height !== height;
    }

    /** In place of the last one, which is ended. */
    show(engine?: Engine): void {
        this.engine?.close((files) => this.audience.keep(files));
        this.engine = engine;
        this.events = [];
        this.busy = false;
        this.lastTurn = undefined;
        this.wake();
    }

    send(event: InputEvent | Operation): void {
        if (!this.engine) return;
        this.events.push(event);
        this.wake();
    }

    private wake(): void {
        const engine = this.engine;
        if (this.busy || !engine) return;
        this.busy = true;
        this.run(engine).catch((fault: unknown) => {
            this.show();
            this.audience.lose(fault);
        });
    }

    private async run(engine: Engine): Promise<void> {
        let due = nextFrame();
        for (await due; engine === this.engine; await due) {
            // Asked for now, so that a slow picture is followed by the next at once.
            due = nextFrame();
            const surface = this.surface;
            const outcome = await this.takeTurn(engine, surface);
            this.audience.hear(outcome);
            if (engine !== this.engine) return;
            if (
                (outcome.status.atRest || !this.isInView) &&
                this.events.length === 0 &&
                isSame(surface, this.surface)
            ) {
                this.busy = false;
                this.lastTurn = undefined;
                return;
            }
        }
    }

    private async takeTurn(engine: Engine, surface: Surface): Promise<Outcome> {
        const now = performance.now();
        const seconds = Math.min((now - (this.lastTurn ?? now)) / 1000, longestStep);
        const turn = {
            step: { ...surface, events: this.events.splice(0), seconds },
            soundFrames: this.speakers.framesWanted(seconds),
            spare: this.spare,
        };
        this.lastTurn = now;
        this.spare = undefined;
        const outcome = await engine.takeTurn(turn);
        if (outcome.sound) this.speakers.play(outcome.sound);
        if (outcome.pixels) this.paint(outcome.pixels, surface);
        return outcome;
    }

    private paint(pixels: ArrayBuffer, { width, height }: Surface): void {
        if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
        const picture = new ImageData(new Uint8ClampedArray(pixels), width, height);
        this.canvas.getContext("2d", { alpha: false })?.putImageData(picture, 0, 0);
        this.spare = pixels;
    }
}

/** It does not come while the page is hidden. */
function nextFrame(): Promise<number> {
    return new Promise(requestAnimationFrame);
}

function isSame(one: Surface, other: Surface): boolean {
    return one.width === other.width && one.height === other.height && one.density === other.density;
}
