#pragma once

#include <memory>
#include <string>

#include "base/error.hpp"
#include "base/image.hpp"

namespace craterline {

struct FontStyle {
    std::string family;
    int em = 16; // pixels
    bool bold = false;
    float stretch = 1;         // of its width
    std::string wide_family{}; // for characters from U+0100 up, if it is not empty

    friend auto operator<=>(const FontStyle&, const FontStyle&) = default;
};

// The installed fonts. A line of UTF-8 is set with whole-pixel advances and no kerning. A font that is missing is
// warned of once, and so is a character that no font has. One thread at a time may use it.
class Fonts {
public:
    explicit Fonts(Warn warn);
    Fonts(const Fonts&) = delete;
    Fonts& operator=(const Fonts&) = delete;
    ~Fonts();

    int line_height(const FontStyle& style);
    int width_of(const FontStyle& style, std::string_view line);
    // Whether every character has a glyph, without warning of those that do not.
    bool covers(const FontStyle& style, std::string_view line);
    // In white. The line's top-left corner is at `margin_of(style)` both ways, since glyphs reach beyond their line.
    Image draw(const FontStyle& style, std::string_view line);
    static int margin_of(const FontStyle& style) { return style.em / 4 + 2; }

private:
    class Library;
    Library& library();

    Warn warn_;
    std::unique_ptr<Library> library_; // opened when first needed, because that is slow
};

} // namespace craterline
