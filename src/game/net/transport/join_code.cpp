#include "game/net/transport/join_code.hpp"

#include "base/text.hpp"

namespace craterline::net {
namespace {

constexpr std::string_view digits = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"; // Crockford's base 32
constexpr std::size_t digit_count = 16, group_digits = 4;

} // namespace

std::string join_code_by(std::uint32_t (*roll_below)(std::uint32_t)) {
    std::string code;
    while (code.size() < digit_count) { code += digits[roll_below(digits.size())]; }
    return *join_code_in(code);
}

std::optional<std::string> join_code_in(std::string_view typed) {
    const std::string small_digits = folded(digits);
    std::string code;
    std::size_t count = 0;
    for (char c : folded(typed)) {
        if (c == '-' || c == ' ') { continue; }
        if (c == 'o') { c = '0'; }
        if (c == 'i' || c == 'l') { c = '1'; }
        const std::size_t digit = small_digits.find(c);
        if (digit == std::string::npos) { return std::nullopt; }
        if (count % group_digits == 0 && count > 0) { code += '-'; }
        code += digits[digit];
        ++count;
    }
    return count == digit_count ? std::optional(code) : std::nullopt;
}

} // namespace craterline::net
