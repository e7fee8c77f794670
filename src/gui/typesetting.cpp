#include "gui/typesetting.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"

namespace craterline::gui {
namespace {

using generals::Status;
using generals::WindowType;

class LineBreaker {
public:
    LineBreaker(Fonts& fonts, TextBlock& block, const Wrapping& wrapping, std::size_t hotkey)
        : fonts_(fonts), block_(block), wrapping_(wrapping), hotkey_(hotkey) {}

    // `start` is where it lies in the whole text.
    void add_paragraph(std::string_view text, std::size_t start) {
        block_.lines.emplace_back();
        for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
            // A word comes with the space before it.
            end = wrapping_.width ? std::min(text.find(' ', at + 1), text.size()) : text.size();
            const int width = fonts_.width_of(block_.font, text.substr(at, end - at));
            if (wrapping_.hard && width >= wrapping_.width.value_or(INT32_MAX)) {
                for (; at < end; at = next_character(text, at)) {
                    add(text.substr(at, next_character(text, at) - at), start + at);
                }
            } else {
                add(text.substr(at, end - at), start + at, width);
            }
        }
    }

private:
    void add(std::string_view piece, std::size_t start) { add(piece, start, fonts_.width_of(block_.font, piece)); }
    void add(std::string_view piece, std::size_t start, int width) {
        if (wrapping_.width && !block_.lines.back().text.empty() &&
            block_.lines.back().width + width >= *wrapping_.width) {
            block_.lines.emplace_back();
            if (wrapping_.centres_lines && piece.starts_with(' ')) { return add(piece.substr(1), start + 1); }
        }
        TextBlock::Line& line = block_.lines.back();
        if (hotkey_ >= start && hotkey_ < start + piece.size()) {
            block_.hotkey = {block_.lines.size() - 1, line.text.size() + hotkey_ - start};
        }
        line.text += piece;
        line.width += width;
    }

    Fonts& fonts_;
    TextBlock& block_;
    const Wrapping& wrapping_;
    std::size_t hotkey_;
};

// Drops each & that marks one, and gives the place of the first.
std::size_t take_hotkey(std::string& text) {
    std::size_t first = std::string::npos;
    for (std::size_t at = 0; (at = text.find('&', at)) != std::string::npos && at + 1 < text.size(); ++at) {
        if (whitespace.find(text[at + 1]) != std::string_view::npos) { continue; }
        text.erase(at, 1);
        first = std::min(first, at);
    }
    return first;
}

} // namespace

ScreenRect Placement::place(ScreenRect rect, Size resolution) const {
    const auto scaled = [](int value, int screen, int made_for) {
        constexpr float furthest = 1e6;
        const float factor = static_cast<float>(screen) / static_cast<float>(made_for);
        return static_cast<int>(std::clamp(static_cast<float>(value) * factor, -furthest, furthest));
    };
    const ScreenPoint from{scaled(rect.left, area.width(), resolution.width),
                           scaled(rect.top, area.height(), resolution.height)};
    const ScreenPoint to{scaled(rect.right, area.width(), resolution.width),
                         scaled(rect.bottom, area.height(), resolution.height)};
    return ScreenRect::at(area.corner() + ScreenPoint{std::min(from.x, to.x), std::min(from.y, to.y)},
                          {to.x - from.x, to.y - from.y});
}

FontStyle font_style(const generals::FontChoice& font, const Assets& assets, double zoom) {
    // "Generals" is Arial with its average character, 0.441 em wide, forced to 0.4.
    const bool narrowed = font.name == "Generals";
    return {narrowed ? "Arial" : font.name, std::max(round_to_int(font.points * zoom * 96 / 72), 1), font.bold,
            narrowed ? 0.4F / 0.441F : 1, assets.language().unicode_font};
}

FontStyle font_of(const generals::WindowDefinition& window, const Assets& assets, const Placement& placement) {
    generals::FontChoice font = window.font && window.font->points > 0 ? *window.font : assets.language().window_font;
    if (const generals::FontChoice* header = assets.header_template(window.header_template)) {
        const auto width = static_cast<float>(placement.area.width() / placement.zoom);
        const float growth = std::clamp(1 + (width / 800 - 1) * assets.language().font_adjustment, 1.0F, 2.0F);
        font = {header->name, std::min(floor_to_int(static_cast<float>(header->points) * growth), limits::font_points),
                header->bold};
    }
    return font_style(font, assets, placement.zoom);
}

TextBlock set_text(Fonts& fonts, const FontStyle& font, std::string text, const Wrapping& wrapping) {
    TextBlock block{.font = font, .centres_lines = wrapping.centres_lines};
    if (text.empty()) { return block; }
    LineBreaker breaker(fonts, block, wrapping, wrapping.has_hotkey ? take_hotkey(text) : std::string::npos);
    for (std::size_t at = 0, end = 0; at <= text.size(); at = end + 1) {
        end = std::min(text.find('\n', at), text.size());
        breaker.add_paragraph(std::string_view(text).substr(at, end - at), at);
    }
    block.line_height = fonts.line_height(font);
    block.size = {
        std::ranges::max(block.lines, {}, &TextBlock::Line::width).width + std::min(4, font.em / 8),
        static_cast<int>(std::min<std::size_t>(block.lines.size(), limits::window_coordinate)) * block.line_height};
    return block;
}

Wrapping wrapping_in(const generals::WindowDefinition& window, int width, const Assets& assets,
                     const Placement& placement) {
    const bool is_static = window.type == WindowType::static_text;
    if (!is_static && window.type != WindowType::push_button) { return {}; }
    return {is_static ? width - placement.pixels(10) : width, window.status.has(Status::wrap_centred),
            is_static && window.status.has(Status::hotkey_text), assets.language().hard_wrap};
}

} // namespace craterline::gui
