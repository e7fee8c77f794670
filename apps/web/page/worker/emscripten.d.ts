// The part of Emscripten's loader that the worker uses. The build makes it.
declare module "craterline-engine" {
    export interface FileSystem {
        filesystems: { WORKERFS: unknown };
        mkdirTree(path: string): void;
        mount(type: unknown, options: { blobs: { name: string; data: Blob }[] }, path: string): void;
        chdir(path: string): void;
        writeFile(path: string, bytes: Uint8Array, options?: { canOwn: boolean }): void;
        readFile(path: string): Uint8Array<ArrayBuffer>;
        utime(path: string, accessed: number, modified: number): void;
        readdir(path: string): string[];
        stat(path: string): { mode: number; size: number; mtime: Date };
        isDir(mode: number): boolean;
    }

    export interface Instance {
        FS: FileSystem;
        ENV: Record<string, string>;
        HEAPU8: Uint8Array<ArrayBuffer>;
        stringToNewUTF8(text: string): number;
        UTF8ToString(address: number): string;
        _free(address: number): void;
        _engine_call(request: number): number;
        _engine_pixels(): number;
        _engine_sound(frames: number): number;
    }

    export interface Settings {
        instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): void;
        preRun(instance: Instance): void;
        drawGlyph(character: number, em: number, bold: boolean, square: number): number;
    }

    export default function create(settings: Settings): Promise<Instance>;
}
