/** For a character that the bundled font lacks. The square is laid out as src/draw/text/system_fonts.hpp says. */
export function drawGlyph(character: number, em: number, bold: boolean): { square: ImageData; advance: number } {
    const pen = new OffscreenCanvas(2 * em, 2 * em).getContext("2d", { willReadFrequently: true });
    if (!pen) throw new Error("this browser cannot draw text in a worker");
    const text = String.fromCodePoint(character);
    const margin = Math.floor(em / 2);
    pen.font = `${bold ? "bold " : ""}${String(em)}px sans-serif`;
    pen.fillText(text, margin, 2 * em - margin);
    return { square: pen.getImageData(0, 0, 2 * em, 2 * em), advance: Math.round(pen.measureText(text).width) };
}
