#include "describe.hpp"

#include <fmt/core.h>

#include "art/art_file.hpp"
#include "common.hpp"
#include "game/save/save_file.hpp"
#include "io/maps/map_facts.hpp"
#include "io/recording/recording_playback.hpp"
#include "io/replay/orders.hpp"
#include "io/replay/replay_facts.hpp"
#include "io/review/chronicle_json.hpp"
#include "io/type_table.hpp"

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

Result<Json> describe_starcraft_file(const InputFile& source, const FileTree& data) {
    using replays::Order;
    CRL_TRY(const StarcraftMap map, load_starcraft_map(source.file, data, source.code_page));
    if (!map.replay) { return describe(facts_of(map)); }
    CRL_TRY(const auto types, load_unit_types(data));
    Json buildings = Json::array();
    Json chat = Json::array();
    std::map<int, std::vector<Json>> steps; // by slot
    for (const Order& order : replays::orders_of(*map.replay)) {
        if (order.is_a_step()) {
            steps[order.slot].push_back(
                {{"frame", order.frame}, {"kind", order.step_name()}, {"name", order.product_name(*types)}});
        }
        if (order.kind == Order::Kind::build) {
            buildings.push_back({{"frame", order.frame},
                                 {"player", order.slot},
                                 {"type", order.id},
                                 {"x", order.at.x},
                                 {"y", order.at.y}});
        }
        if (order.kind == Order::Kind::chat) {
            chat.push_back({{"frame", order.frame}, {"player", order.slot}, {"text", order.text}});
        }
    }
    const ReplayFacts replay = facts_of(*map.replay);
    Json players = Json::array();
    for (const PlayerFacts& player : replay.players) {
        players.push_back({{"name", player.name},
                           {"slot", player.slot},
                           {"race", player.race},
                           {"team", player.team},
                           {"computer", player.computer},
                           {"commands", player.commands},
                           {"apm", player.apm},
                           {"eapm", player.eapm},
                           {"build_order", steps[player.slot]}});
    }
    return Json{
        {"kind", "replay"},
        {"frames", replay.frames},
        {"commands", replay.commands},
        {"last_command_frame", replay.last_command_frame},
        {"players", players},
        {"map", describe(facts_of(map))},
        {"buildings", buildings},
        {"chat", chat},
        {"note", "a replay holds commands and no unit positions, so it is drawn as its map and what was ordered"}};
}

Json describe(const TiledMap& map) {
    Json facts = describe(facts_of(map));
    facts.erase("tileset");
    facts.erase("tileset_name");
    facts["tiled"] = {{"size", pair_of(map.size)},
                      {"tile_size", pair_of(map.tile_size)},
                      {"layers", map.layers},
                      {"tilesets", map.tilesets}};
    return facts;
}

Json describe(const ArtFile& art) {
    std::size_t frames = 0;
    for (const ArtEntry& entry : art.entries()) { frames += entry.same_as ? 0 : entry.frames.size(); }
    Json facts{{"kind", "art"}, {"format", name_of(art.format())}, {"frame_count", frames}};
    if (art.format() == ArtFormat::sd_anim) {
        facts["scale"] = art.scale();
        facts["images"] = art.entries().size();
        facts["references"] =
            std::ranges::count_if(art.entries(), [](const ArtEntry& one) { return one.same_as.has_value(); });
        return facts;
    }
    const ArtEntry& entry = art.entries().front();
    if (has_box(art.format())) { facts["box"] = pair_of(entry.box); }
    if (is_texture(art.format())) {
        facts["size"] = pair_of(entry.frames.front().size);
    } else {
        facts["scale"] = art.scale();
    }
    if (art.format() == ArtFormat::anim) {
        facts["layers"] = Json::object();
        for (const ArtLayer& layer : entry.layers) {
            facts["layers"][layer.name] = {{"format", name_of(layer.coding)}, {"size", pair_of(layer.texture)}};
        }
    } else if (entry.layers.front().coding != Coding::plain) {
        facts["compression"] = name_of(entry.layers.front().coding);
    }
    if (!art.palette_source().empty()) { facts["palette"] = art.palette_source(); }
    return facts;
}

Json describe(const SavedGame& saved) {
    const std::unique_ptr<sim::Match>& match = saved.match;
    return {{"kind", "save"},
            {"version", saved.version},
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
    Chronicle chronicle(playback.setting(), std::nullopt);
    do {
        CRL_TRY(playback.play_next());
        chronicle.note(playback.frame(), playback.frame().tick);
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
    facts["fights"] = Json::parse(fights_as_json(chronicle));
    facts["stats"] = Json::parse(stats_as_json(chronicle));
    return facts;
}

} // namespace

Result<Json> describe_file(InputFile source, const FileTree& data, const Warn& warn) {
    if (const File& file = source.file; !source.live) {
        if (is_tiled_map(file)) {
            const Result<TiledMap> map = load_tiled_map(file, data, source.folder);
            if (map) { std::ranges::for_each(map->warnings, warn); }
            return described(map);
        }
        if (recognise_starcraft_file(file)) { return describe_starcraft_file(source, data); }
        if (is_save(file.bytes)) { return described(read_saved_game(file)); }
        if (auto sage_file = describe_sage_file(file)) { return std::move(*sage_file); }
        if (ArtFile::recognises(file)) { return described(ArtFile::open(file, data)); }
    }
    CRL_TRY(Input game, open_input(std::move(source), data, warn));
    return describe_game(*game.playback);
}

std::string as_json(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

} // namespace craterline
