#pragma once

#include <span>
#include <string>
#include <string_view>

// Maps and replays declare no encoding: they are in UTF-8, or in the code page of their maker's Windows.
namespace craterline {

// By its name in iconv, such as "CP936". Empty for none in particular.
using CodePage = std::string;

// From "936", "cp936", "windows-1251", "GBK" and the like. Empty if this system does not have it.
CodePage code_page_named(std::string_view name);

// The one that most of a map's text is in.
CodePage judge_code_page(std::span<const std::string_view> strings);

// Gives UTF-8 from the first that fits of UTF-8, `page`, CP949 (Korean) and CP1252.
std::string decode_starcraft_text(std::string_view stored, const CodePage& page = {});

// Drops the bytes below 0x20 other than tab, CR and LF.
std::string without_color_codes(std::string text);

// Both of the above.
std::string display_text(std::string_view stored, const CodePage& page = {});

// The text before the first NUL, or all of it.
constexpr std::string_view before_nul(std::string_view text) { return text.substr(0, text.find('\0')); }

} // namespace craterline
