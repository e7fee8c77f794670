import { sampleRate } from "./protocol";

const leadSeconds = 0.12; // of sound in hand, so that one slow picture leaves no gap

/** Plays the engine's mixer, a stretch after each picture. */
export class Speakers {
    private context?: AudioContext;
    private end = 0; // of what has been queued, in frames

    /** A browser allows sound only once the user has clicked or typed. */
    wake(): void {
        this.context ??= new AudioContext({ sampleRate });
        void this.context.resume();
    }

    rest(): void {
        void this.context?.suspend();
    }

    /** With no sound device the mixer must still be drained, or it would never fall silent. */
    framesWanted(seconds: number): number {
        if (this.context?.state !== "running") return Math.ceil(seconds * sampleRate);
        const now = Math.round(this.context.currentTime * sampleRate);
        return Math.max(Math.round(leadSeconds * sampleRate) - Math.max(this.end - now, 0), 0);
    }

    play(stereo: Int16Array): void {
        if (this.context?.state !== "running") return;
        const buffer = this.context.createBuffer(2, stereo.length / 2, sampleRate);
        for (const side of [0, 1]) {
            const samples = buffer.getChannelData(side);
            for (let i = 0; i < samples.length; ++i) samples[i] = (stereo[2 * i + side] ?? 0) / 32768;
        }
        const source = new AudioBufferSourceNode(this.context, { buffer });
        source.connect(this.context.destination);
        this.end = Math.max(this.end, Math.ceil(this.context.currentTime * sampleRate));
        source.start(this.end / sampleRate);
        this.end += buffer.length;
    }
}
