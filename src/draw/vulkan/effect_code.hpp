#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace craterline::gpu {

// The SPIR-V of one .fx file, which is named without its extension.
struct EffectCode {
    std::string_view name;
    std::span<const std::uint32_t> vertex, pixel;
};

// cmake/Effects.cmake writes it.
std::vector<EffectCode> embedded_effects();

} // namespace craterline::gpu
