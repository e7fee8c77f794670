#include "formats/starcraft/code_page.hpp"

#include <algorithm>
#include <map>

#include <uchardet.h>

#include "formats/text/unicode_text.hpp"

namespace craterline {
namespace {

using BadBytes = TextConverter::BadBytes;

std::optional<std::string> in_utf8(std::string_view text, const CodePage& page, BadBytes misfit = BadBytes::refuse) {
    return TextConverter(page.c_str(), "UTF-8").convert(std::string(text), misfit);
}

// Only the syllables and signs of everyday Korean. Most maps are Korean, and a name of two such syllables is as good a
// Chinese word to a judge that has nothing else to go by.
bool is_plain_korean(std::string_view text) {
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto row = static_cast<unsigned char>(text[i]);
        if (row < 0x80) { continue; }
        const bool is_common = (row >= 0xA1 && row <= 0xA4) || (row >= 0xB0 && row <= 0xC8);
        ++i;
        if (!is_common || i == text.size() || static_cast<unsigned char>(text[i]) < 0xA1) { return false; }
    }
    return true;
}

CodePage verdict_on(std::string_view text) {
    if (is_plain_korean(text)) { return "CP949"; }
    // uchardet trusts no count of characters as low as a name has.
    constexpr std::size_t enough_bytes = 256;
    const std::unique_ptr<uchardet, void (*)(uchardet_t)> judge(uchardet_new(), uchardet_delete);
    const std::string line = std::string(text) + ' ';
    for (std::size_t fed = 0; fed < enough_bytes; fed += line.size()) {
        uchardet_handle_data(judge.get(), line.data(), line.size());
    }
    uchardet_data_end(judge.get());
    const std::map<std::string_view, const char*> pages{{"UHC", "CP949"},       {"EUC-KR", "CP949"},
                                                        {"GB18030", "CP936"},   {"BIG5", "CP950"},
                                                        {"SHIFT_JIS", "CP932"}, {"WINDOWS-1251", "CP1251"}};
    const std::string_view name = uchardet_get_charset(judge.get());
    if (const auto found = pages.find(name); found != pages.end()) { return found->second; }
    return name.empty() ? "" : "CP1252";
}

} // namespace

CodePage code_page_named(std::string_view name) {
    const bool is_number = name.find_first_not_of("0123456789") == std::string_view::npos;
    const CodePage page = (is_number ? "CP" : "") + std::string(name);
    return name.find('/') == std::string_view::npos && in_utf8("map", page) == "map" ? page : "";
}

// String by string, because a protected map has rubbish among them, and one bad byte rules an encoding out.
CodePage judge_code_page(std::span<const std::string_view> strings) {
    constexpr std::size_t most_strings = 200;
    constexpr std::size_t most_bytes = 1000;
    std::map<CodePage, std::ptrdiff_t> votes;
    std::size_t judged = 0;
    for (const std::string_view stored : strings) {
        const std::string text = without_color_codes(std::string(stored));
        const std::ptrdiff_t foreign = std::ranges::count_if(text, [](unsigned char c) { return c >= 0x80; });
        if (foreign == 0 || is_utf8(text)) { continue; }
        if (++judged > most_strings) { break; }
        const CodePage page = verdict_on(text.substr(0, text.find(' ', most_bytes)));
        // Any bytes are Western text of a kind, but true words are mostly ASCII.
        const bool is_rubbish = page == "CP1252" && 4 * foreign > std::ssize(text);
        if (!page.empty() && !is_rubbish && in_utf8(text, page)) { votes[page] += foreign; }
    }
    const auto most = std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; });
    return most == votes.end() ? "" : most->first;
}

std::string decode_starcraft_text(std::string_view stored, const CodePage& page) {
    if (is_utf8(stored)) { return std::string(stored); }
    if (auto own = page.empty() ? std::nullopt : in_utf8(stored, page)) { return *own; }
    if (auto korean = in_utf8(stored, "CP949")) { return *korean; }
    if (auto western = in_utf8(stored, "CP1252", BadBytes::replace)) { return *western; }
    // A system without these code pages still shows the ASCII.
    return in_utf8(stored, "ASCII", BadBytes::replace).value_or("");
}

std::string without_color_codes(std::string text) {
    std::erase_if(text, [](unsigned char c) { return c < 0x20 && c != '\t' && c != '\r' && c != '\n'; });
    return text;
}

std::string display_text(std::string_view stored, const CodePage& page) {
    return without_color_codes(decode_starcraft_text(stored, page));
}

} // namespace craterline
