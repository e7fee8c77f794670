#pragma once

#include <array>
#include <string_view>

namespace craterline::starcraft {

// By the number that a map gives.
constexpr std::array<std::string_view, 8> tileset_names{"badlands", "platform", "install", "ashworld",
                                                        "jungle",   "desert",   "ice",     "twilight"};

} // namespace craterline::starcraft
