import { flushAddress, hasAddress, writeAddress } from "./address";
import type { Dropped } from "./drops";
import { download, element, part, setText } from "./elements";
import { Engine } from "./engine";
import { listenToKeyboard } from "./keyboard";
import { causeOf, clearNotices, hideProgress, notify, showProgress } from "./notices";
import { Pointer } from "./pointer";
import type { Opening, Outcome, Reply, Status, UserFiles } from "./protocol";
import { type Audience, Stage } from "./stage";
import { ViewerControls } from "./viewer_controls";

export interface Kit {
    module: WebAssembly.Module;
    workerUrl: string;
    bundle: Blob;
}

export interface Choice {
    opening: Opening;
    moment?: string;
    sample?: string;
    dropped?: Dropped;
    userFiles?: UserFiles;
}

/** Opens one thing after another on the stage, and keeps the page around it up to date. */
export class Player implements Audience {
    readonly stage = new Stage(element("picture", HTMLCanvasElement), this);
    onUserFiles?: (files: UserFiles) => void;
    onClosed?: () => void;
    current?: Choice;
    status?: Status;
    private readonly pointer = new Pointer(this.stage);
    private readonly controls = new ViewerControls(this.stage);
    private starting?: Engine;

    constructor(private readonly kit: Kit) {
        listenToKeyboard(this.stage, () => this.status?.takesText ?? false);
        for (const kind of ["pointerup", "keydown"]) {
            addEventListener(kind, () => {
                if (this.current && !this.status?.viewer) this.stage.speakers.wake();
            });
        }
        // After the mouse has worked a control, the keys are the picture's again. One who came by Tab stays.
        let byPointer = false;
        for (const kind of ["pointerdown", "keydown"])
            addEventListener(kind, () => (byPointer = kind === "pointerdown"), true);
        const giveKeysBack = (): void => {
            if (byPointer && !document.querySelector("dialog[open]")) this.stage.canvas.focus();
        };
        for (const kind of ["change", "close"]) addEventListener(kind, giveKeysBack, true);
        addEventListener("click", ({ target }) => {
            if (target instanceof HTMLButtonElement) giveKeysBack();
        });
        part("more").addEventListener("click", () => {
            part("more").ariaExpanded = String(document.body.classList.toggle("more"));
        });
        part("save").addEventListener("click", () => this.savePicture());
        part("full").addEventListener("click", () => this.fillScreen(!document.fullscreenElement));
        part("full").hidden = !document.fullscreenEnabled;
        part("link").hidden = !hasAddress();
        part("link").addEventListener("click", () => {
            flushAddress();
            this.copy(location.href, "The link to this moment is copied.");
        });
    }

    /** What was open stays so if this cannot be opened. */
    async open(choice: Choice): Promise<boolean> {
        const { opening, moment = "", dropped = new Map(), userFiles = new Map() } = choice;
        const { module, bundle, workerUrl } = this.kit;
        this.starting?.end();
        const engine = (this.starting = new Engine(workerUrl));
        clearNotices();
        showProgress(`Opening ${opening.title}`);
        const request = { ...this.stage.surface, module, bundle, dropped, userFiles, opening, address: moment };
        const reply = await engine
            .start(request)
            .catch((fault: unknown) => ({ error: `${opening.title}: ${causeOf(fault)}` }));
        this.starting = undefined;
        this.report(reply);
        if (reply.error) {
            engine.end();
            hideProgress();
            return false;
        }
        this.current = choice;
        this.status = undefined;
        document.title = `${opening.title} - Craterline`;
        setText(part("title"), opening.title);
        document.body.classList.add("open");
        this.stage.show(engine);
        // A notebook keeps its own focus.
        if (window === window.top) this.stage.canvas.focus();
        return true;
    }

    close(): void {
        this.starting?.end();
        this.starting = undefined;
        this.stage.show();
        this.stage.speakers.rest();
        this.pointer.hold(false);
        this.current = this.status = undefined;
        this.controls.show(undefined, undefined);
        document.body.classList.remove("open");
        document.title = "Craterline";
        setText(part("title"), "");
        writeAddress(undefined, "", true);
        hideProgress();
        this.onClosed?.();
    }

    hear({ status, userFiles, engineMs, workerMs, memoryBytes }: Outcome): void {
        const isNews = status.error !== this.status?.error;
        this.status = status;
        this.report(isNews ? status : { ...status, error: undefined });
        if (status.drew && !this.starting) hideProgress();
        this.keep(userFiles);
        this.pointer.hold(status.holdsPointer);
        this.controls.show(status.viewer, this.current?.opening.onlyPlayer);
        writeAddress(this.current?.sample, status.viewer?.address ?? "", status.atRest);
        const { state, drew } = status;
        // Showing or hiding the controls resizes the canvas, and another picture follows.
        const atRest = status.atRest && !this.stage.isStretched;
        const detail = { state, drew, atRest, engineMs, workerMs, memoryBytes };
        this.stage.canvas.dispatchEvent(new CustomEvent("craterline-turn", { detail, bubbles: true }));
        if (status.finished) this.close();
    }

    keep(files: UserFiles): void {
        this.onUserFiles?.(files);
    }

    lose(fault: unknown): void {
        notify("error", `${this.current?.opening.title ?? "Craterline"}: ${causeOf(fault)}`);
        this.close();
    }

    private report({ error, warnings = [], copied, fullScreen }: Reply): void {
        for (const warning of warnings) notify("warning", warning);
        if (error) notify("error", error);
        if (copied !== undefined) this.copy(copied);
        if (fullScreen !== undefined) this.fillScreen(fullScreen);
    }

    private copy(text: string, thanks?: string): void {
        Promise.resolve()
            .then(() => navigator.clipboard.writeText(text))
            .then(
                () => thanks && notify("done", thanks),
                () => notify("warning", `The browser would not copy this: ${text}`),
            );
    }

    private fillScreen(full: boolean): void {
        if (full === (document.fullscreenElement !== null)) return;
        const asked = full ? document.documentElement.requestFullscreen() : document.exitFullscreen();
        asked.then(
            () => this.stage.canvas.focus(),
            () => notify("warning", "The browser would not fill the screen."),
        );
    }

    private savePicture(): void {
        const stem = this.current?.opening.title.replace(/\.\w+$/, "") ?? "picture";
        const tick = this.status?.viewer?.ticks ? ` ${String(this.status.viewer.tick)}` : "";
        this.stage.canvas.toBlob((picture) => {
            if (picture) download(`${stem}${tick}.png`, picture);
            else notify("error", "The browser could not make the picture.");
        });
    }
}
