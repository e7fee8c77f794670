import { element, part, setText } from "./elements";
import type { ViewerStatus } from "./protocol";
import type { Stage } from "./stage";

/** The page's labelled twins of what the viewer draws and has keys for. */
export class ViewerControls {
    private readonly eyes = element("eyes", HTMLSelectElement);
    private readonly time = element("time", HTMLInputElement);
    private players = "";

    constructor(stage: Stage) {
        for (const control of document.querySelectorAll<HTMLElement>("[data-operate]")) {
            control.addEventListener("click", () => stage.send({ operate: control.dataset.operate ?? "" }));
        }
        this.eyes.addEventListener("change", () => {
            stage.send({ operate: "eyes", value: this.eyes.value === "" ? null : Number(this.eyes.value) });
        });
        this.time.addEventListener("input", () => stage.send({ operate: "tick", value: this.time.valueAsNumber }));
    }

    show(status: ViewerStatus | undefined, onlyPlayer: number | undefined): void {
        document.body.classList.toggle("watching", status !== undefined);
        document.body.classList.toggle("timed", status?.ticks !== undefined);
        document.body.classList.toggle("bare", status?.showsHud === false);
        if (!status) return;
        setText(part("pause"), status.paused ? "Play" : "Pause");
        part("view").ariaPressed = String(status.firstPerson);
        part("review").ariaPressed = String(status.showsReview);
        if (status.ticks) {
            [this.time.min, this.time.max] = status.ticks.map(String) as [string, string];
            if (document.activeElement !== this.time || status.paused) this.time.valueAsNumber = status.tick;
            this.time.ariaValueText = status.clock;
        }
        const players = JSON.stringify(status.players);
        if (players !== this.players) {
            const each = status.players.map(({ id, name }) => new Option(name, String(id)));
            this.eyes.replaceChildren(new Option("Everything", ""), ...each);
            this.players = players;
        }
        const chosen = String(status.eyes ?? "");
        if (this.eyes.dataset.shown !== chosen + players) this.eyes.value = chosen;
        this.eyes.dataset.shown = chosen + players;
        this.eyes.disabled = onlyPlayer !== undefined || status.players.length === 0;
    }
}
