#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace craterline {

// The clips that the engine plays by itself.
enum class ClipName : std::uint8_t { idle, move, attack, gather, death, working, damaged, construction, collapse };
constexpr std::array<std::string_view, 9> clip_names{"idle",    "move",    "attack",       "gather",  "death",
                                                     "working", "damaged", "construction", "collapse"};

} // namespace craterline
