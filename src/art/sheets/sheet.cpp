#include "art/sheets/sheet.hpp"

#include "base/grid.hpp"
#include "base/text.hpp"

namespace craterline::sheets {

Image Sheet::canvas_of(std::size_t frame) const {
    const SheetFrame& cut = frames[frame];
    const ConstImageView piece = picture->view().part(cut.in_sheet);
    Image canvas(cut.canvas);
    for_each_point(TexelRect::of(piece.size()), [&](TexelPoint from) {
        const TexelPoint to = cut.offset + (cut.rotated ? TexelPoint{from.y, piece.width - 1 - from.x} : from);
        if (TexelRect::of(cut.canvas).contains(to)) { canvas.at(to.x, to.y) = piece.at(from.x, from.y); }
    });
    return canvas;
}

bool Sheet::is_blank(std::size_t frame) const {
    const ConstImageView piece = picture->view().part(frames[frame].in_sheet);
    for (int y = 0; y < piece.height; ++y) {
        if (std::ranges::any_of(std::span(piece.row(y), piece.width), alpha_of)) { return false; }
    }
    return true;
}

std::string words_of(std::string_view name) {
    std::string words;
    char before = ' ';
    for (const char c : name) {
        const bool parts = std::string_view(" _-/\\.,:()[]#").find(c) != std::string_view::npos;
        const bool is_hump = before >= 'a' && before <= 'z' && c >= 'A' && c <= 'Z';
        if ((parts || is_hump) && !words.ends_with(' ')) { words += ' '; }
        if (!parts) { words += c; }
        before = c;
    }
    return folded(trimmed(words));
}

} // namespace craterline::sheets
