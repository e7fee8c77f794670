// The page's own elements. Whatever comes from a file goes into them as text.

export function element<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
    const found = document.getElementById(id);
    if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
    return found;
}

export function part(id: string): HTMLElement {
    return element(id, HTMLElement);
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
}

export function button(action: () => void, ...children: (Node | string)[]): HTMLButtonElement {
    const made = make("button", ...children);
    made.addEventListener("click", action);
    return made;
}

/** Only a change is written, or a screen reader would hear of it with every picture. */
export function setText(target: HTMLElement, text: string): void {
    if (target.textContent !== text) target.textContent = text;
}

export function download(name: string, contents: Blob): void {
    const link = make("a");
    link.href = URL.createObjectURL(contents);
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
