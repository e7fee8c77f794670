import type { InputEvent } from "./protocol";
import type { Stage } from "./stage";

export function modifiersOf(event: KeyboardEvent | MouseEvent): Pick<InputEvent, "shift" | "control" | "alt"> {
    return { shift: event.shiftKey, control: event.ctrlKey || event.metaKey, alt: event.altKey };
}

function isOneCharacter(text: string): boolean {
    return /^.$/u.test(text);
}

// The engine wants what is printed on a key, and a browser tells only what Shift makes of it.
const unshifted: Partial<Record<string, string>> = { "<": ",", ">": "." };

function symbolOf(event: KeyboardEvent): number {
    const printed = /^Digit(\d)$/.exec(event.shiftKey ? event.code : "")?.[1] ?? unshifted[event.key] ?? event.key;
    return isOneCharacter(printed) && printed !== " " ? (printed.toLowerCase().codePointAt(0) ?? 0) : 0;
}

/** Shift+Tab leaves the picture, since Tab is the viewer's. */
function isTheBrowsers(event: KeyboardEvent, takesText: boolean): boolean {
    if (["F5", "F11", "F12"].includes(event.key) || (event.key === "Tab" && event.shiftKey)) return true;
    if (event.getModifierState("AltGraph") || !(event.ctrlKey || event.metaKey || event.altKey)) return false;
    if (["Control", "Alt", "Meta", "Shift"].includes(event.key) || event.code.startsWith("Digit")) return false;
    return !(takesText && /^([acx]|Arrow.*|Backspace|Delete|Home|End)$/.test(event.key));
}

export function listenToKeyboard(stage: Stage, takesText: () => boolean): void {
    const { canvas } = stage;
    const keyEvent = (kind: "keyDown" | "keyUp", event: KeyboardEvent): InputEvent => {
        const { key, code, repeat } = event;
        return { kind, key, code, symbol: symbolOf(event), repeated: repeat, ...modifiersOf(event) };
    };
    canvas.addEventListener("keydown", (event) => {
        if (isTheBrowsers(event, takesText())) return;
        event.preventDefault();
        stage.send(keyEvent("keyDown", event));
        const isCommand = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
        if (isOneCharacter(event.key) && !isCommand) stage.send({ kind: "text", text: event.key });
    });
    canvas.addEventListener("keyup", (event) => stage.send(keyEvent("keyUp", event)));
    canvas.addEventListener("focus", () => stage.send({ kind: "focusGained" }));
    canvas.addEventListener("blur", () => stage.send({ kind: "focusLost" }));
    document.addEventListener("paste", (event) => {
        if (document.activeElement !== canvas || !takesText()) return;
        const pasted = event.clipboardData?.getData("text/plain") ?? "";
        stage.send({ kind: "keyDown", symbol: "v".codePointAt(0), control: true, pasted });
    });
}
