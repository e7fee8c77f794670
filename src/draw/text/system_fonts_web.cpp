#include "draw/text/system_fonts.hpp"

// The page's. It fills the square, and gives the advance.
extern "C" int browser_glyph(char32_t character, int em, bool bold, void* square);

namespace craterline {

SystemFonts::SystemFonts() = default;

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): its twin needs the object
std::optional<SystemFonts::Found> SystemFonts::match(const std::string& /*family*/, bool bold,
                                                     char32_t /*character*/) const {
    return Found{bold ? "/engine/LiberationSans-Bold.ttf" : "/engine/LiberationSans-Regular.ttf", "Liberation Sans"};
}

std::optional<SystemFonts::Lent> SystemFonts::lend(char32_t character, int em, bool bold) {
    Lent lent{Image({2 * em, 2 * em})};
    lent.advance = browser_glyph(character, em, bold, lent.square.pixels().data());
    return lent;
}

} // namespace craterline
