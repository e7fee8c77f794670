#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace craterline::paint {

// Something that the painter draws: a material in a mood's colours.
enum class Look : std::uint8_t {
    // Soils, which thin into one another.
    dirt,
    sand,
    mud,
    rocky,
    shingle,
    snow,
    ice,
    grass,
    scrub,
    ruins,
    // Pavings, which keep straight edges. Each is laid over those before it.
    road,
    cement,
    sidewalk,
    metal,
    plating,
    structure,
    bridge,
    stairs,
    // Liquids, which lie in hollows.
    water,
    tar,
    lava,
    space,
    // Where nothing can walk.
    crag,
    wall,
    roof,
    // What grows over any of them.
    creep,
    // Props, which stand one by one.
    tufts,
    pebbles,
    fittings,
    stones,
    boulders,
    slabs,
    pillars,
    trees,
    machines,
    none
};
constexpr std::array<std::string_view, 35> look_names{
    "dirt",    "sand",     "mud",    "rocky",    "shingle", "snow",    "ice",       "grass",   "scrub",
    "ruins",   "road",     "cement", "sidewalk", "metal",   "plating", "structure", "bridge",  "stairs",
    "water",   "tar",      "lava",   "space",    "crag",    "wall",    "roof",      "creep",   "tufts",
    "pebbles", "fittings", "stones", "boulders", "slabs",   "pillars", "trees",     "machines"};
constexpr std::size_t look_count = look_names.size();

constexpr std::size_t index_of(Look look) { return static_cast<std::size_t>(look); }
constexpr bool is_soil(Look look) { return look < Look::road; }
constexpr bool is_paving(Look look) { return look >= Look::road && look < Look::water; }
constexpr bool is_liquid(Look look) { return look >= Look::water && look < Look::crag; }
constexpr bool is_prop(Look look) { return look >= Look::tufts && look < Look::none; }

class LookSet {
public:
    constexpr void add(Look look) { bits_ |= std::uint64_t{1} << index_of(look); }
    constexpr bool has(Look look) const { return (bits_ >> index_of(look) & 1) != 0; }
    constexpr bool has_any_before(Look look) const { return (bits_ & ((std::uint64_t{1} << index_of(look)) - 1)) != 0; }
    constexpr bool only(Look look) const { return bits_ == std::uint64_t{1} << index_of(look); }

private:
    std::uint64_t bits_ = 0;
};

} // namespace craterline::paint
