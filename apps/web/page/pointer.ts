import { modifiersOf } from "./keyboard";
import type { InputEvent } from "./protocol";
import type { Stage } from "./stage";

interface Point {
    clientX: number;
    clientY: number;
}

const wheelStep = 50; // points of scrolling; a wheel's notch is at least this
const pinchStep = 1.3; // times the fingers' distance
const trackpadPinch = 5; // it comes as a wheel with Control, in far smaller amounts
const tapSlop = 8; // points

function distance(one: Point, other: Point): number {
    return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
}

function middleOf(one: Point, other: Point): Point {
    return { clientX: (one.clientX + other.clientX) / 2, clientY: (one.clientY + other.clientY) / 2 };
}

/** The mouse, the wheel and fingers. One finger is the left button; two drag the map and pinch it. */
export class Pointer {
    private wheel = 0;
    private wantsLock = false;
    private finger?: { start: Point; last: Point; isDown: boolean };
    private pinch?: { distance: number; middle: Point };

    constructor(private readonly stage: Stage) {
        const { canvas } = stage;
        canvas.addEventListener("contextmenu", (event) => event.preventDefault());
        canvas.addEventListener("pointerdown", (event) => {
            if (event.pointerType === "mouse" && !document.pointerLockElement)
                canvas.setPointerCapture(event.pointerId);
        });
        // Pointer events would not tell of a second button, or count clicks.
        canvas.addEventListener("mousedown", (event) => {
            event.preventDefault();
            canvas.focus();
            if (this.wantsLock) this.lock();
            this.sendButton("press", event);
        });
        canvas.addEventListener("mouseup", (event) => this.sendButton("release", event));
        canvas.addEventListener("mousemove", (event) => {
            const motion = { motionX: Math.round(event.movementX), motionY: Math.round(event.movementY) };
            // Without the lock, a mouse on its way to a button would spin the view.
            const turns = !this.wantsLock || document.pointerLockElement !== null || event.buttons !== 0;
            this.send("move", event, { ...(turns ? motion : {}), ...modifiersOf(event) });
        });
        // The browser keeps to itself the Escape that ends the lock.
        document.addEventListener("pointerlockchange", () => {
            if (!this.wantsLock || document.pointerLockElement) return;
            for (const kind of ["keyDown", "keyUp"] as const) stage.send({ kind, key: "Escape", code: "Escape" });
        });
        canvas.addEventListener("mouseleave", () => stage.send({ kind: "leave" }));
        canvas.addEventListener("wheel", (event) => this.turnWheel(event), { passive: false });
        for (const kind of ["touchstart", "touchmove", "touchend", "touchcancel"] as const) {
            canvas.addEventListener(kind, (event) => this.touch(event), { passive: false });
        }
    }

    /** For looking around from inside a unit. A browser grants it soon after a click or a key. */
    hold(wanted: boolean): void {
        if (wanted === this.wantsLock) return;
        this.wantsLock = wanted;
        if (wanted && navigator.userActivation.isActive) this.lock();
        if (!wanted && document.pointerLockElement) document.exitPointerLock();
    }

    private lock(): void {
        if (document.pointerLockElement || !("requestPointerLock" in this.stage.canvas)) return;
        // Where it is refused, a drag looks around.
        Promise.resolve(this.stage.canvas.requestPointerLock()).catch(() => undefined);
    }

    private send(kind: InputEvent["kind"], at: Point, more: Partial<InputEvent> = {}): void {
        const { left, top } = this.stage.canvas.getBoundingClientRect();
        const { density } = this.stage.surface;
        const [x, y] = [(at.clientX - left) * density, (at.clientY - top) * density].map(Math.floor);
        this.stage.send({ kind, x, y, ...more });
    }

    private sendButton(kind: "press" | "release", event: MouseEvent): void {
        if (event.button <= 2)
            this.send(kind, event, { button: event.button, clicks: event.detail, ...modifiersOf(event) });
    }

    private turnWheel(event: WheelEvent): void {
        // In a notebook, the wheel scrolls that until the picture is clicked.
        if (window !== window.top && !document.hasFocus()) return;
        event.preventDefault();
        const isNotched = event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL;
        const amount = -event.deltaY * (isNotched ? wheelStep : event.ctrlKey ? trackpadPinch : 1);
        this.wheel = amount * this.wheel < 0 ? amount : this.wheel + amount;
        if (Math.abs(this.wheel) < wheelStep) return;
        this.send("move", event);
        this.send("wheel", event, { steps: Math.sign(this.wheel) });
        this.wheel = 0;
    }

    private touch(event: TouchEvent): void {
        event.preventDefault();
        const [first, second] = Array.from(event.targetTouches, ({ clientX, clientY }) => ({ clientX, clientY }));
        if (event.type === "touchstart") this.stage.canvas.focus();
        if (first && second) {
            this.liftFinger(false);
            this.movePinch(first, second);
        } else if (this.pinch) {
            this.send("release", this.pinch.middle, { button: 1 });
            this.stage.send({ kind: "leave" });
            this.pinch = undefined;
        } else if (!first) {
            this.liftFinger(event.type === "touchend");
        } else if (event.type === "touchstart") {
            this.finger = { start: first, last: first, isDown: false };
        } else {
            this.moveFinger(first);
        }
    }

    // It presses only once it has moved or lifted, since it may be the first of two.
    private moveFinger(to: Point): void {
        const finger = this.finger;
        if (!finger || (!finger.isDown && distance(finger.start, to) < tapSlop)) return;
        if (!finger.isDown) this.send("press", finger.start);
        finger.isDown = true;
        const motionX = Math.round(finger.last.clientX - to.clientX);
        const motionY = Math.round(finger.last.clientY - to.clientY);
        this.send("move", to, { motionX, motionY });
        finger.last = to;
    }

    private liftFinger(mayTap: boolean): void {
        const finger = this.finger;
        this.finger = undefined;
        if (!finger || (!finger.isDown && !mayTap)) return;
        if (!finger.isDown) {
            this.send("move", finger.start);
            this.send("press", finger.start);
        }
        this.send("release", finger.last);
        this.stage.send({ kind: "leave" });
    }

    private movePinch(one: Point, other: Point): void {
        const middle = middleOf(one, other);
        const apart = Math.max(distance(one, other), 1);
        if (!this.pinch) this.send("press", middle, { button: 1 });
        this.pinch = { distance: this.pinch?.distance ?? apart, middle };
        this.send("move", middle);
        const steps = Math.trunc(Math.log(apart / this.pinch.distance) / Math.log(pinchStep));
        if (steps === 0) return;
        this.pinch.distance = apart;
        this.send("wheel", middle, { steps });
    }
}
