import { button, element, make, part, setText } from "./elements";

const mostShown = 4;

export function causeOf(fault: unknown): string {
    return fault instanceof Error ? fault.message : String(fault);
}

/** An error stays until it is closed, or until something else is opened. */
export function notify(kind: "error" | "warning" | "done", text: string): void {
    const list = part("notices");
    const close = button(() => notice.remove(), "×");
    close.ariaLabel = "Close this message";
    const notice = make("div", make("span", text), close);
    notice.className = kind;
    notice.role = kind === "error" ? "alert" : "status";
    list.append(notice);
    if (kind !== "error") setTimeout(() => notice.remove(), kind === "done" ? 3000 : 15_000);
    if (kind !== "done") console.warn(text);
    if (list.children.length > mostShown) (list.querySelector(".warning, .done") ?? list.firstElementChild)?.remove();
}

export function clearNotices(): void {
    part("notices").replaceChildren();
}

/** With no share, it says only that there is work under way. */
export function showProgress(text: string, share?: number): void {
    const bar = element("progress", HTMLProgressElement);
    setText(part("doing"), text);
    if (share === undefined) bar.removeAttribute("value");
    else bar.value = share;
    part("loading").hidden = false;
}

export function hideProgress(): void {
    part("loading").hidden = true;
}
