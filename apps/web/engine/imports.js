// What the engine calls in the page. Emscripten reads this file, and `Module` is what worker.ts gives it.
addToLibrary({
    browser_glyph: (character, em, bold, square) => Module.drawGlyph(character, em, bold !== 0, square),
});
