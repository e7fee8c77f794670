#include "formats/starcraft/art/cv5.hpp"

#include "formats/byte_reader.hpp"

namespace craterline {

std::uint16_t Cv5::megatile_of(std::uint16_t tile_id) const {
    return group_of(tile_id) < groups.size() ? groups[group_of(tile_id)].megatiles[variant_of(tile_id)] : 0;
}

std::array<std::uint16_t, 13> Cv5::creep_megatiles() const {
    constexpr std::size_t creep_group = 1;
    std::array<std::uint16_t, 13> fills{};
    for (std::size_t i = 0; i < fills.size(); ++i) { fills[i] = megatile_of(creep_group * tile_variants + i); }
    return fills;
}

Result<Cv5> parse_cv5(const File& file) {
    constexpr std::size_t group_bytes = 52;
    Cv5 table;
    ByteReader reader(file);
    // No tile id reaches a group past `tile_groups`.
    do {
        const Bytes record = reader.take(group_bytes, "a tile group");
        if (reader.error()) { return fail(*reader.error()); }
        TileGroup group{.type = load_u16(record.data()), .flags = load_u16(&record[2])};
        for (std::size_t i = 0; i < tile_variants; ++i) { group.megatiles[i] = load_u16(&record[20 + 2 * i]); }
        table.groups.push_back(group);
    } while (reader.left() > 0 && table.groups.size() < tile_groups);
    return table;
}

} // namespace craterline
