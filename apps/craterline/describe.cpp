#include "describe.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "common.hpp"
#include "formats/dds_grp.hpp"
#include "formats/grp.hpp"
#include "io/map_facts.hpp"
#include "io/recording_playback.hpp"
#include "play/game/save_file.hpp"

namespace craterline {
namespace {

Json pair_of(Size size) { return {size.width, size.height}; }

Json describe(const MapFacts& map) {
    Json starts = Json::array();
    for (const StartLocation& start : map.start_locations) { starts.push_back({start.owner, start.at.x, start.at.y}); }
    return {{"kind", "map"},
            {"name", map.name},
            {"width", map.width},
            {"height", map.height},
            {"tileset", map.tileset},
            {"tileset_name", map.tileset_name},
            {"start_locations", starts},
            {"mineral_fields", map.mineral_fields},
            {"geysers", map.geysers},
            {"walkable_cells", map.walkable_cells}};
}

Json describe(const StarcraftMap& map) {
    if (!map.replay) { return describe(facts_of(map)); }
    const ReplayFacts replay = facts_of(*map.replay);
    Json players = Json::array();
    for (const PlayerFacts& player : replay.players) {
        players.push_back({{"name", player.name},
                           {"slot", player.slot},
                           {"race", player.race},
                           {"team", player.team},
                           {"computer", player.computer},
                           {"commands", player.commands}});
    }
    return {{"kind", "replay"},
            {"frames", replay.frames},
            {"commands", replay.commands},
            {"last_command_frame", replay.last_command_frame},
            {"players", players},
            {"map", describe(facts_of(map))},
            {"note", "a replay holds commands and no unit positions, so it is drawn as its map"}};
}

std::string_view name_of(DxtFormat format) {
    constexpr std::array<std::string_view, 3> names{"DXT1", "DXT3", "DXT5"};
    return names[static_cast<std::size_t>(format)];
}

Json describe(const Anim& anim) {
    Json layers = Json::object();
    for (const AnimLayer& layer : anim.layers) {
        layers[layer.name] = {{"format", layer.mask.empty() ? name_of(layer.texture.format) : "BMP"},
                              {"size", pair_of(layer.texture.size)}};
    }
    return {{"kind", "art"},       {"format", "anim"}, {"frame_count", anim.frames.size()}, {"box", pair_of(anim.box)},
            {"scale", anim.scale}, {"layers", layers}};
}

Json describe(const Dds& texture) {
    return {{"kind", "art"},
            {"format", "dds"},
            {"frame_count", 1},
            {"size", pair_of(texture.size)},
            {"compression", name_of(texture.format)}};
}
Json describe(const DdsGrp& sheet) {
    return {{"kind", "art"}, {"format", "dds.grp"}, {"frame_count", sheet.frame_count()}, {"scale", sheet.scale}};
}
Json describe(const Grp& sheet) {
    return {{"kind", "art"}, {"format", "grp"}, {"frame_count", sheet.frames.size()}, {"box", pair_of(sheet.box)}};
}

Json describe(const std::unique_ptr<sim::Match>& match) {
    return {{"kind", "save"},
            {"version", save_version},
            {"map", match->state().map_name},
            {"tick", match->state().tick},
            {"hash", fmt::format("{:016x}", match->hash())},
            {"sandbox", match->state().sandbox},
            {"hero", match->state().siege.is_on}};
}

template <class Parsed>
Result<Json> described(const Result<Parsed>& parsed) {
    if (!parsed) { return fail(parsed.error()); }
    return describe(*parsed);
}

Result<Json> describe_game(Playback& playback) {
    std::size_t most_units = 0;
    do {
        if (const Result<void> played = playback.play_next(); !played) { return fail(played.error()); }
        most_units = std::max(most_units, playback.frame().units.size());
    } while (!playback.ended());

    const Setting& setting = playback.setting();
    Json players = Json::array();
    for (const Player& player : setting.players) {
        players.push_back(
            {{"id", player.id}, {"name", player.name}, {"color", fmt::format("#{:06x}", player.color & 0xFFFFFF)}});
    }
    const auto* recording = dynamic_cast<const RecordingPlayback*>(&playback);
    Json facts{{"kind", recording ? "recording" : "feed"},
               {"width", setting.terrain->tiles().width},
               {"height", setting.terrain->tiles().height},
               {"tick_ms", setting.tick_ms},
               {"first_tick", playback.first_tick().value_or(0)},
               {"last_tick", playback.frame().tick},
               {"most_units", most_units},
               {"players", players}};
    if (recording) {
        facts["version"] = recording::version;
        facts["cut"] = !recording->file().has_end();
    }
    return facts;
}

// Two of the containers have no signature, and go by their names.
std::optional<Result<Json>> describe_art(const File& file) {
    const std::string name = folded(file.name);
    const std::string_view content = as_text(file.bytes);
    if (content.starts_with("ANIM") || name.ends_with(".anim")) { return described(parse_anim(file)); }
    if (content.starts_with("DDS ") || name.ends_with(".dds")) { return described(parse_dds(file)); }
    if (name.ends_with(".dds.grp") || name.ends_with(".dds.vr4")) { return described(parse_dds_grp(file)); }
    if (name.ends_with(".grp")) { return described(parse_grp(file)); }
    return std::nullopt;
}

} // namespace

Result<Json> describe_file(const std::filesystem::path& path, const FileTree& data, const Warn& warn) {
    if (!is_stream(path)) {
        const Result<File> file = read_input(path, data);
        if (!file) { return fail(file.error()); }
        if (recognise_starcraft_file(*file)) { return described(load_starcraft_map(*file, data)); }
        if (is_save(file->bytes)) { return described(load_game(*file)); }
        if (auto sage_file = describe_sage_file(*file)) { return std::move(*sage_file); }
        if (auto art = describe_art(*file)) { return std::move(*art); }
    }
    Result<Input> game = open_input(path, data, warn);
    return game ? describe_game(*game->playback) : fail(game.error());
}

std::string as_json(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

} // namespace craterline
