#pragma once

#include <string>
#include <string_view>

namespace craterline {

// Maps and replays declare no encoding. Gives UTF-8 from the first that fits of UTF-8, CP949 (Korean) and CP1252.
std::string decode_starcraft_text(std::string_view stored);

// Drops the bytes below 0x20 other than tab, CR and LF.
std::string without_color_codes(std::string text);

// Both of the above.
std::string display_text(std::string_view stored);

// The text before the first NUL, or all of it.
constexpr std::string_view before_nul(std::string_view text) { return text.substr(0, text.find('\0')); }

} // namespace craterline
