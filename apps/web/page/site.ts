// What only the site has: dropped files, samples, and the built-in game with its saves.
import { onNewAddress, readAddress } from "./address";
import { candidatesIn, type Dropped, fromDrop, fromPicker, openingOf } from "./drops";
import { button, download, element, make, part } from "./elements";
import { causeOf, notify } from "./notices";
import type { Choice, Player } from "./player";
import type { Sample } from "./protocol";
import { Saves } from "./saves";

function nameOf(path: string): string {
    return path.slice(path.lastIndexOf("/") + 1);
}

export class Site {
    private readonly saves = new Saves();
    private readonly others = element("others", HTMLSelectElement);
    private dropped: Dropped = new Map();

    constructor(
        private readonly player: Player,
        private readonly samples: Sample[],
    ) {
        document.body.classList.add("site");
        this.offerSamples();
        this.takeFiles();
        part("play").addEventListener("click", () => void this.open({ opening: { title: "Skirmish", path: "" } }));
        part("home").addEventListener("click", () => {
            if (this.mayLeave()) player.close();
        });
        part("files").addEventListener("click", () => void this.showSaves());
        player.onClosed = () => (this.others.hidden = true);
        player.onUserFiles = (files) => {
            for (const [path, file] of files) {
                this.saves.keep(path, file).catch((fault: unknown) => {
                    notify(
                        "error",
                        `${nameOf(path)} will not outlast this visit, so download it from Saved games: ${causeOf(fault)}`,
                    );
                });
            }
        };
        addEventListener("beforeunload", (event) => {
            if (this.isPlaying()) event.preventDefault();
        });
        onNewAddress(() => this.openLinkedSample());
        this.openLinkedSample();
    }

    private isPlaying(): boolean {
        return this.player.status?.isPlaying ?? false;
    }

    private mayLeave(): boolean {
        return !this.isPlaying() || confirm("Leave this game? What has not been saved will be lost.");
    }

    private async open(choice: Choice): Promise<boolean> {
        if (!this.mayLeave()) return false;
        const plays = choice.opening.path === "" || /\.csave$/i.test(choice.opening.path);
        if (plays) await this.refreshSaves();
        const opened = await this.player.open({ ...choice, userFiles: plays ? this.saves.files : undefined });
        if (opened) this.others.hidden = true;
        return opened;
    }

    private async refreshSaves(): Promise<void> {
        await this.saves
            .refresh()
            .catch((fault: unknown) => notify("warning", `Saves cannot be kept: ${causeOf(fault)}`));
    }

    private offerSamples(): void {
        for (const { name, about, opening } of this.samples) {
            const open = (): void => void this.open({ opening, sample: name });
            part("samples").append(button(open, make("strong", opening.title), make("span", about)));
        }
    }

    private openLinkedSample(): void {
        const { sample, moment } = readAddress();
        if (sample === undefined || sample === this.player.current?.sample) return;
        const opening = this.samples.find(({ name }) => name === sample)?.opening;
        if (opening) void this.open({ opening, sample, moment });
        else notify("error", `the address: there is no sample "${sample}"`);
    }

    private takeFiles(): void {
        for (const kind of ["files", "folder"]) {
            const picker = element(`pick-${kind}`, HTMLInputElement);
            for (const opener of document.querySelectorAll(`[data-picks="${kind}"]`)) {
                opener.addEventListener("click", () => picker.click());
            }
            picker.addEventListener("change", () => {
                void this.openDropped(fromPicker(picker.files ?? []));
                picker.value = "";
            });
        }
        addEventListener("dragover", (event) => {
            event.preventDefault();
            document.body.classList.add("dropping");
        });
        addEventListener("dragleave", () => document.body.classList.remove("dropping"));
        addEventListener("drop", (event) => {
            event.preventDefault();
            document.body.classList.remove("dropping");
            if (!event.dataTransfer?.types.includes("Files")) return;
            fromDrop(event.dataTransfer).then(
                (dropped) => this.openDropped(dropped),
                (fault: unknown) => notify("error", `What was dropped cannot be read: ${causeOf(fault)}`),
            );
        });
        this.others.addEventListener("change", () => void this.openDropped(this.dropped, this.others.value));
    }

    private async openDropped(dropped: Dropped, chosen?: string): Promise<void> {
        const candidates = candidatesIn(dropped);
        const path = chosen ?? candidates[0];
        if (path === undefined) {
            notify("error", "There is no feed, recording, replay, map, layout, model or save in that.");
            return;
        }
        const { opening, files } = openingOf(dropped, path);
        // A link to a moment of someone's file waits for the file.
        const moment = this.player.current ? "" : readAddress().moment;
        const opened = await this.open({ opening, moment, dropped: files });
        // Another of them may open where this one did not.
        if (!opened && candidates.length === 1) return;
        this.dropped = dropped;
        this.others.replaceChildren(...candidates.map((each) => new Option(each, each, false, each === path)));
        this.others.hidden = candidates.length === 1;
    }

    private async showSaves(): Promise<void> {
        await this.refreshSaves();
        const rows = this.saves.games.map(([path, { bytes }]) => {
            const name = nameOf(path);
            const fetch = button(() => download(name, new Blob([bytes])), "Download");
            const remove = button(() => {
                if (!confirm(`Delete ${name}?`)) return;
                this.saves.remove(path).then(
                    () => row.remove(),
                    (fault: unknown) => notify("error", `${name}: cannot delete: ${causeOf(fault)}`),
                );
            }, "Delete");
            fetch.ariaLabel = `Download ${name}`;
            remove.ariaLabel = `Delete ${name}`;
            const row = make("li", make("span", name), fetch, remove);
            return row;
        });
        part("saved").replaceChildren(...rows);
        element("saves", HTMLDialogElement).showModal();
    }
}
