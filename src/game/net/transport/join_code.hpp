#pragma once

#include <optional>
#include <string>
#include <string_view>

// The secret that a host gives to its guest: 80 random bits, written as K7QD-2M9X-TB4W-HC6E.
namespace craterline::net {

std::string new_join_code();
// From that source of random numbers.
std::string join_code_by(std::uint32_t (*roll_below)(std::uint32_t));
// As it is written, from however it was typed: in any case, with any dashes, and with O for 0, and I or L for 1.
std::optional<std::string> join_code_in(std::string_view typed);

} // namespace craterline::net
