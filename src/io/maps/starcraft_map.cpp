#include "io/maps/starcraft_map.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "formats/starcraft/art/dat_tables.hpp"
#include "formats/starcraft/chk.hpp"
#include "formats/starcraft/code_page.hpp"
#include "formats/starcraft/mpq.hpp"
#include "io/maps/starcraft_terrain.hpp"

namespace craterline {
namespace {

bool is_text_or_picture(Bytes bytes) {
    if (bytes.size() < 8) { return false; } // what is left of a map may be as short as "MPQ" or "TYPE"
    const Bytes start = bytes.first(std::min<std::size_t>(bytes.size(), 512));
    const std::string_view signature = as_text(start.first(4));
    return signature == "\x89PNG" || signature == "DDS " || signature == "ANIM" ||
           std::ranges::all_of(start, [](std::uint8_t c) { return c >= 0x20 || c == '\t' || c == '\r' || c == '\n'; });
}

std::optional<StarcraftFile> kind_by_extension(const std::string& name) {
    const std::string extension = folded(std::filesystem::path(name).extension().string());
    if (extension == ".scm" || extension == ".scx") { return StarcraftFile::archive; }
    if (extension == ".chk") { return StarcraftFile::chk; }
    if (extension == ".rep") { return StarcraftFile::replay; }
    return std::nullopt;
}

// Protected maps hold records that the game skips and editors choke on.
void place_valid_records(const Chk& chk, StarcraftMap& map) {
    const auto fits = [&](int owner, MapPoint at) {
        return owner < starcraft_players && chk.tile_ids.contains(tile_at(at));
    };
    for (const ChkUnit& unit : chk.units) {
        if (unit.type >= starcraft::unit_count || !fits(unit.owner, unit.at)) { continue; }
        map.units.push_back({.type = unit.type,
                             .owner = unit.owner,
                             .at = unit.at,
                             .cloaked = unit.cloaked,
                             .burrowed = unit.burrowed,
                             .lifted = unit.lifted,
                             .hallucination = unit.hallucination,
                             .health = static_cast<float>(std::min(unit.health_percent, 100)) / 100});
    }
    for (const ChkSprite& sprite : chk.sprites) {
        const int ids = sprite.is_unit ? starcraft::unit_count : starcraft::sprite_count;
        if (sprite.id >= ids || !fits(sprite.owner, sprite.at)) { continue; }
        if (sprite.is_unit) {
            map.units.push_back({sprite.id, sprite.owner, sprite.at});
        } else {
            map.sprites.push_back({sprite.id, sprite.owner, sprite.at});
        }
    }
}

Result<StarcraftMap> load_scenario(const File& scenario, const FileTree& data, const CodePage& page,
                                   std::optional<Replay> replay) {
    CRL_TRY(const auto chk, parse_chk(scenario));
    CRL_TRY(const auto table, data.read(tile_kinds_path));
    const Mood mood = mood_of_tileset(chk.tileset);
    CRL_TRY(const auto kinds, parse_tile_kinds(table, mood_names[static_cast<std::size_t>(mood)]));

    StarcraftMap map{.name = display_text(chk.stored_name, page.empty() ? chk.code_page : page),
                     .tileset = chk.tileset,
                     .terrain = {.mood = mood, .cells = cells_of_tiles(chk.tile_ids, kinds), .tile_ids = chk.tile_ids},
                     .replay = std::move(replay)};
    for_each_point(chk.tile_ids.bounds(), [&](TilePoint tile) {
        if (kinds.group(chk.tile_ids[tile]).creep) { map.creep.push_back(tile); }
    });
    place_valid_records(chk, map);
    for (std::size_t player = 0; player < map.colors.size(); ++player) {
        const Pixel on_map = chk.colors[player].value_or(*starcraft_color(player));
        map.colors[player] = map.replay ? map.replay->colors[player].value_or(on_map) : on_map;
    }
    for (const PlacedSprite& placed : map.sprites) {
        map.terrain.decorations.push_back(
            {static_cast<std::uint16_t>(placed.sprite), placed.at, map.colors[placed.owner]});
    }
    return map;
}

} // namespace

std::optional<StarcraftFile> recognise_starcraft_file(const File& file) {
    if (has_replay_signature(file.bytes)) { return StarcraftFile::replay; }
    if (has_mpq_header(file.bytes)) { return StarcraftFile::archive; }
    if (has_chk_section(file.bytes)) { return StarcraftFile::chk; }
    return is_text_or_picture(file.bytes) ? std::nullopt : kind_by_extension(file.name);
}

Result<StarcraftMap> load_starcraft_map(const File& file, const FileTree& data, const CodePage& page) {
    if (file.bytes.empty()) { return fail(error_at_byte(file.name, 0, "the file is empty")); }
    const auto kind = recognise_starcraft_file(file);
    if (!kind) { return fail(error_at_byte(file.name, 0, "not a StarCraft map or replay")); }
    if (kind == StarcraftFile::replay) {
        CRL_TRY(auto replay, parse_replay(file, page));
        const File scenario = replay.map;
        return load_scenario(scenario, data, page, std::move(replay));
    }
    CRL_TRY(const auto scenario,
            kind == StarcraftFile::chk ? Result<File>(file) : read_mpq_member(file, "staredit\\scenario.chk"));
    return load_scenario(scenario, data, page, std::nullopt);
}

} // namespace craterline
