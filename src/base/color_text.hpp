#pragma once

#include <charconv>
#include <optional>
#include <string_view>

#include "base/pixel.hpp"

namespace craterline {

// "#rrggbb" or "#rgb", as an opaque pixel.
inline std::optional<Pixel> color_named(std::string_view code) {
    std::uint32_t rgb = 0;
    const char* const end = code.data() + code.size();
    if ((code.size() != 7 && code.size() != 4) || code[0] != '#' ||
        std::from_chars(&code[1], end, rgb, 16).ptr != end) {
        return std::nullopt;
    }
    return code.size() == 4 ? rgba((rgb >> 8) * 17, (rgb >> 4 & 15) * 17, (rgb & 15) * 17) : opaque(rgb);
}

} // namespace craterline
