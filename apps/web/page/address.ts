// What follows the # of the page's address. The engine reads and writes all of it but which sample is open.

const interval = 1000; // milliseconds; browsers refuse an address that changes much oftener

let timer: number | undefined;
let wanted = "";

export function readAddress(): { sample?: string; moment: string } {
    const parts = [...new URLSearchParams(location.hash.slice(1))];
    const moment = parts.filter(([key]) => key !== "sample").map((pair) => pair.join("="));
    return { sample: parts.find(([key]) => key === "sample")?.[1], moment: moment.join("&") };
}

/** A notebook's cell has none. */
export function hasAddress(): boolean {
    return ["http:", "https:", "file:"].includes(location.protocol);
}

export function flushAddress(): void {
    clearTimeout(timer);
    timer = undefined;
    if (!hasAddress() || location.hash.slice(1) === wanted) return;
    history.replaceState(null, "", wanted ? `#${wanted}` : location.pathname + location.search);
}

export function writeAddress(sample: string | undefined, moment: string, isSettled: boolean): void {
    wanted = [sample && `sample=${sample}`, moment].filter(Boolean).join("&");
    if (isSettled) flushAddress();
    else timer ??= window.setTimeout(flushAddress, interval);
}

/** For one that the user has typed, which must not be overwritten before it is read. */
export function onNewAddress(listener: () => void): void {
    addEventListener("hashchange", () => {
        clearTimeout(timer);
        timer = undefined;
        listener();
    });
}
