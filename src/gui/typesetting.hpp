#pragma once

#include "draw/text/fonts.hpp"
#include "formats/generals/layout.hpp"
#include "gui/assets.hpp"

// Generals' rules for where a window lies and how its text is set.
namespace craterline::gui {

// The screen as a layout sees it. With a zoom of 1 all is as in Generals, where fonts hardly grow with the screen and
// scroll bars not at all. Any other zoom magnifies a screen that many times smaller.
struct Placement {
    ScreenRect area;
    double zoom = 1;

    int pixels(int constant) const { return constant == 0 ? 0 : std::max(round_to_int(constant * zoom), 1); }
    ScreenRect place(ScreenRect rect, Size resolution) const;
};

FontStyle font_style(const generals::FontChoice& font, const Assets& assets, double zoom);
FontStyle font_of(const generals::WindowDefinition& window, const Assets& assets, const Placement& placement);

struct TextBlock {
    struct Line {
        std::string text;
        int width = 0;
    };
    FontStyle font;
    std::vector<Line> lines;
    int line_height = 0;
    Size size;
    bool centres_lines = false;
    struct Hotkey {
        std::size_t line, at;
    };
    std::optional<Hotkey> hotkey;
};

struct Wrapping {
    std::optional<int> width = {}; // none: only at line ends
    bool centres_lines = false;
    bool has_hotkey = false; // after the first & that is not before a space
    bool hard = false;       // within words too
};

TextBlock set_text(Fonts& fonts, const FontStyle& font, std::string text, const Wrapping& wrapping);
// As a window of that type and width sets its own text.
Wrapping wrapping_in(const generals::WindowDefinition& window, int width, const Assets& assets,
                     const Placement& placement);

} // namespace craterline::gui
