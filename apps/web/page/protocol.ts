// What passes between the page, its worker and the engine. ../engine/exports.cpp is the other end.

/** What to open, and how. src/page/opening.hpp has more fields, which the page only hands on. */
export interface Opening {
    title: string;
    /** Empty for the built-in game. */
    path: string;
    dataFolders?: string[];
    onlyPlayer?: number;
}

export interface Sample {
    name: string;
    about: string;
    opening: Opening;
}

export interface InputEvent {
    kind: "move" | "leave" | "press" | "release" | "wheel" | "keyDown" | "keyUp" | "text" | "focusGained" | "focusLost";
    /** In real pixels. */
    x?: number;
    y?: number;
    /** In points. */
    motionX?: number;
    motionY?: number;
    button?: number;
    clicks?: number;
    steps?: number;
    key?: string;
    code?: string;
    symbol?: number;
    repeated?: boolean;
    shift?: boolean;
    control?: boolean;
    alt?: boolean;
    text?: string;
    pasted?: string;
}

/** One of the page's controls, for the viewer. */
export interface Operation {
    operate: string;
    value?: string | number | null;
}

export interface Surface {
    width: number;
    height: number;
    density: number;
}

export interface Step extends Surface {
    events: (InputEvent | Operation)[];
    seconds: number;
}

export interface ViewerStatus {
    address: string;
    tick: number;
    clock: string;
    paused: boolean;
    speed: number;
    firstPerson: boolean;
    showsHud: boolean;
    showsReview: boolean;
    eyes: number | null;
    players: { id: number; name: string }[];
    /** The first and the last. A map has none. */
    ticks?: [number, number];
}

export interface Reply {
    error?: string;
    /** The engine cannot go on. */
    fatal?: string;
    warnings?: string[];
    copied?: string;
    fullScreen?: boolean;
    closed?: boolean;
}

export interface Status extends Reply {
    drew: boolean;
    sounds: boolean;
    atRest: boolean;
    holdsPointer: boolean;
    takesText: boolean;
    finished: boolean;
    /** A match is under way, and would be lost. */
    isPlaying: boolean;
    state: string;
    viewer?: ViewerStatus;
}

/** By their paths in the engine's file system. */
export type Files = Map<string, Uint8Array<ArrayBuffer>>;

export interface UserFile {
    bytes: Uint8Array<ArrayBuffer>;
    /** In milliseconds since 1970. */
    modified: number;
}
export type UserFiles = Map<string, UserFile>;

export interface Start extends Surface {
    module: WebAssembly.Module;
    bundle: Blob;
    /** By their paths from the folder that the engine works in. They are read only as it needs them. */
    dropped: Map<string, Blob>;
    userFiles: UserFiles;
    opening: Opening;
    address: string;
}

export interface Turn {
    step: Step;
    soundFrames: number;
    /** The last picture's, to be used again. */
    spare?: ArrayBuffer;
}

/** The engine closes what it has open, and so finishes a game's recording. */
export interface Farewell {
    close: true;
}

export interface Outcome {
    status: Status;
    pixels?: ArrayBuffer;
    sound?: Int16Array<ArrayBuffer>;
    /** Those that have been written since the last turn. */
    userFiles: UserFiles;
    /** What the engine took, then with handing over the picture, and what its memory has grown to. */
    engineMs: number;
    workerMs: number;
    memoryBytes: number;
}

export const userFolder = "/user";
export const sampleRate = 44100;
