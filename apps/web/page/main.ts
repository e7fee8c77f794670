// The page's script. It only hosts the engine, which draws every pixel of the picture.
import { onNewAddress, readAddress } from "./address";
import { loadBundle, readBundle } from "./bundle";
import { element, part } from "./elements";
import { causeOf, hideProgress, notify, showProgress } from "./notices";
import { Player } from "./player";
import { Site } from "./site";

async function main(): Promise<void> {
    const bundle = await loadBundle((share) => showProgress("Loading", share));
    showProgress("Starting");
    const { contents, files } = await readBundle(bundle, "/engine/");
    const file = (name: string): Uint8Array<ArrayBuffer> => files.get(`/engine/${name}`) ?? new Uint8Array();
    const module = await WebAssembly.compile(file("engine.wasm"));
    const workerUrl = URL.createObjectURL(new Blob([file("worker.js")], { type: "text/javascript" }));
    const player = new Player({ module, workerUrl, bundle });

    const licences = new Blob([file("licences.txt")]);
    part("about").addEventListener("click", () => {
        void licences.text().then((text) => (part("licences").textContent = text));
        element("credits", HTMLDialogElement).showModal();
    });
    onNewAddress(() => {
        const { sample, moment } = readAddress();
        if (sample === player.current?.sample) player.stage.send({ operate: "address", value: moment });
    });
    hideProgress();
    if (contents.opening) await player.open({ opening: contents.opening, moment: readAddress().moment });
    else new Site(player, contents.samples ?? []);
}

main().catch((fault: unknown) => {
    hideProgress();
    const needs = fault instanceof WebAssembly.CompileError ? " It needs a browser of 2023 or later." : "";
    notify("error", `This page cannot be loaded: ${causeOf(fault)}.${needs}`);
});
