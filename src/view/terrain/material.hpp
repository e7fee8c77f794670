#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace craterline::paint {

// Something that the painter draws: a material in a mood's colours.
enum class Material : std::uint8_t {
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
constexpr std::array<std::string_view, 35> material_names{
    "dirt",    "sand",     "mud",    "rocky",    "shingle", "snow",    "ice",       "grass",   "scrub",
    "ruins",   "road",     "cement", "sidewalk", "metal",   "plating", "structure", "bridge",  "stairs",
    "water",   "tar",      "lava",   "space",    "crag",    "wall",    "roof",      "creep",   "tufts",
    "pebbles", "fittings", "stones", "boulders", "slabs",   "pillars", "trees",     "machines"};
constexpr std::size_t material_count = material_names.size();

constexpr std::size_t index_of(Material material) { return static_cast<std::size_t>(material); }
constexpr bool is_soil(Material material) { return material < Material::road; }
constexpr bool is_paving(Material material) { return material >= Material::road && material < Material::water; }
constexpr bool is_liquid(Material material) { return material >= Material::water && material < Material::crag; }
constexpr bool is_prop(Material material) { return material >= Material::tufts && material < Material::none; }

constexpr bool is_solid(Material material) { return material >= Material::stones && material < Material::none; }

// First person stands the solid ones up, and wants only their shade on the ground.
enum class Props : std::uint8_t { painted, shade_of_solids };

class MaterialSet {
public:
    constexpr void add(Material material) { bits_ |= std::uint64_t{1} << index_of(material); }
    constexpr bool has(Material material) const { return (bits_ >> index_of(material) & 1) != 0; }
    constexpr bool has_any_before(Material material) const {
        return (bits_ & ((std::uint64_t{1} << index_of(material)) - 1)) != 0;
    }
    constexpr bool only(Material material) const { return bits_ == std::uint64_t{1} << index_of(material); }

private:
    std::uint64_t bits_ = 0;
};

} // namespace craterline::paint
