#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

// What the reader and the writer of `.anim` share.
namespace craterline::anim_layout {

constexpr std::string_view magic = "ANIM";
constexpr std::uint8_t many_entries = 1;
constexpr std::uint8_t one_entry = 2;
constexpr std::size_t names_at = 12;
constexpr std::size_t name_bytes = 32;
constexpr std::size_t name_slots = 10;
constexpr std::size_t entry_at = names_at + name_slots * name_bytes;
constexpr std::size_t layer_bytes = 12;
constexpr std::size_t frame_bytes = 16;
constexpr std::uint16_t no_reference = 0xFFFF;

} // namespace craterline::anim_layout
