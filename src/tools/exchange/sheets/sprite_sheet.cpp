#include "tools/exchange/sheets/sprite_sheet.hpp"

#include "base/grid.hpp"
#include "base/text.hpp"

namespace craterline::sheets {
namespace {

// Neighbours in the sheet reach into a polygon's rectangle.
void keep_only(std::span<const std::array<Anchor, 3>> mesh, Image& canvas) {
    Image kept(canvas.size());
    for (const std::array<Anchor, 3>& corners : mesh) {
        const auto [left, right] = std::minmax({corners[0].x, corners[1].x, corners[2].x});
        const auto [top, bottom] = std::minmax({corners[0].y, corners[1].y, corners[2].y});
        const TexelRect box{round_to_int(left), round_to_int(top), round_to_int(right), round_to_int(bottom)};
        for_each_point(box.clipped(TexelRect::of(canvas.size())), [&](TexelPoint at) {
            const auto side_of = [&](std::size_t edge) {
                const Anchor along = corners[(edge + 1) % 3] - corners[edge];
                const Anchor way = Anchor{at.x + 0.5, at.y + 0.5} - corners[edge];
                return along.x * way.y - along.y * way.x;
            };
            const auto [least, most] = std::minmax({side_of(0), side_of(1), side_of(2)});
            if (least >= 0 || most <= 0) { kept.at(at.x, at.y) = canvas.at(at.x, at.y); }
        });
    }
    canvas = std::move(kept);
}

} // namespace

Image SpriteSheet::canvas_of(std::size_t frame) const {
    const SheetFrame& cut = frames[frame];
    const ConstImageView piece = picture->view().part(cut.in_sheet);
    Image canvas(cut.canvas);
    for_each_point(TexelRect::of(piece.size()), [&](TexelPoint from) {
        const TexelPoint to = cut.offset + (cut.rotated ? TexelPoint{from.y, piece.width - 1 - from.x} : from);
        if (TexelRect::of(cut.canvas).contains(to)) { canvas.at(to.x, to.y) = piece.at(from.x, from.y); }
    });
    if (!cut.mesh.empty()) { keep_only(cut.mesh, canvas); }
    return canvas;
}

bool SpriteSheet::is_blank(std::size_t frame) const {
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
