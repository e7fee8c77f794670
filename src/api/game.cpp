#include "api/game.hpp"

#include "io/input.hpp"
#include "io/maps/map_ground.hpp"
#include "io/rewindable.hpp"
#include "io/usual_player.hpp"

using namespace craterline;
using namespace craterline::api;

namespace {

static_assert(CRL_VOID == static_cast<int>(TerrainKind::void_) && CRL_RAMP == static_cast<int>(TerrainKind::ramp));
static_assert(CRL_FOOTPRINT == static_cast<int>(ScarKind::footprint));

Terrain terrain_of_tiles(const crl_setup& setup) {
    if (!setup.tiles) { refuse("setup has no map_bytes, map_path or tiles"); }
    const Size size{within(setup.width, 1, limits::map_side_tiles, "setup.width"),
                    within(setup.height, 1, limits::map_side_tiles, "setup.height")};
    TileGrid<TerrainKind> kinds(size);
    TileGrid<std::uint8_t> levels(size);
    for (std::size_t i = 0; i < size.area(); ++i) {
        kinds.values()[i] = static_cast<TerrainKind>(within<int>(setup.tiles[i], 0, CRL_VOID, "a tile's kind"));
        if (setup.levels) { levels.values()[i] = within<int>(setup.levels[i], 0, 2, "a tile's level"); }
    }
    return terrain_from_tiles(kinds, levels);
}

MapGround ground_of(const crl_setup& setup, const FileTree& data) {
    if (!setup.map_bytes && !setup.map_path) { return {terrain_of_tiles(setup)}; }
    const std::filesystem::path path = setup.map_path ? locate_input(setup.map_path, data) : "the map";
    const Bytes bytes(
        static_cast<const std::uint8_t*>(setup.map_bytes),
        setup.map_bytes ? within(setup.map_byte_count, 0, limits::unpacked_map_bytes, "setup.map_byte_count") : 0);
    // A copy, since the ground may go on pointing into it.
    const File file =
        setup.map_bytes ? File::holding(path.string(), {bytes.begin(), bytes.end()}) : must(read_input(path, data));
    return must(load_map_ground(file, path.parent_path(), data));
}

std::vector<Player> players_of(const crl_setup& setup) {
    PlayerMask taken = 0;
    return Items<crl_player>(setup.players, limits::players, "players").read_all([&](const crl_player& asked) {
        Player player = usual_player(static_cast<PlayerId>(within(asked.id, 0, limits::players - 1, "id")));
        if ((taken & mask_of(player.id)) != 0) { refuse(fmt::format("id is {}, as an earlier player's is", asked.id)); }
        taken |= mask_of(player.id);
        if (asked.name) { player.name = name_of(asked.name, "name"); }
        if (asked.color != 0) { player.color = opaque(asked.color); }
        player.sees_with = asked.sees_with;
        return player;
    });
}

} // namespace

const Frame& crl_game::frame() const {
    must(playback->play_to(time));
    return playback->frame();
}

std::optional<PlayerId> crl_game::viewer(std::int32_t player) const {
    if (player == CRL_EVERYTHING) { return std::nullopt; }
    if (!setting().player(player)) { refuse(fmt::format("no player has the id {}", player)); }
    return static_cast<PlayerId>(player);
}

Snapshot crl_game::seen_by(std::int32_t player) const {
    const std::optional<PlayerId> eyes = viewer(player);
    const Frame& now = frame();
    Snapshot seen = craterline::seen_by(now, eyes, std::max<double>(time, now.tick));
    seen.terrain = seat.terrain(); // which its renderers know, and its own is like
    return seen;
}

crl_game::Live& crl_game::as_live() {
    if (!live) { refuse("the game was opened from a file, and cannot be changed"); }
    return *live;
}

crl_status crl_game_new(crl_art* art, const crl_setup* setup, crl_game** game) {
    return guarded([&] {
        given(game, "game") = nullptr;
        MapGround ground = ground_of(sized(setup, "setup"), given(art, "art").data);
        std::ranges::for_each(ground.warnings, art->warn);
        auto made = std::make_unique<crl_game>(art->map_of(std::make_shared<Terrain>(std::move(ground.terrain))));
        Setting setting{made->seat.terrain(), art->new_types(), players_of(*setup)};
        if (setup->tick_ms != 0) {
            setting.tick_ms =
                within(setup->tick_ms, limits::shortest_tick_ms, limits::longest_tick_ms, "setup.tick_ms");
        }
        auto live = std::make_unique<LiveGame>(std::move(setting), nullptr, std::move(ground.creep));
        made->live.emplace(*live, art->warn);
        made->playback = std::move(live);
        *game = made.release();
    });
}

crl_status crl_game_open(crl_art* art, const char* path, crl_game** game) {
    return guarded([&] {
        given(game, "game") = nullptr;
        given(art, "art");
        Input input = must(open_input(&given(path, "path"), art->data, art->warn));
        must(make_rewindable(input, false));
        auto made = std::make_unique<crl_game>(art->map_of(input.playback->setting().terrain));
        made->playback = std::move(input.playback);
        // Only then is a feed's last tick known.
        if (input.kind == InputKind::feed) { must(made->playback->play_to_end()); }
        made->time = made->frame().tick;
        *game = made.release();
    });
}

void crl_game_close(crl_game* game) {
    if (game != nullptr && game->live) { crl_game_record(game, nullptr); }
    delete game;
}

crl_status crl_game_reset(crl_game* game) {
    return guarded([&] {
        crl_game::Live& live = given(game, "game").as_live();
        const Result<void> ended = live.recorder.end();
        live.recorder.forget();
        live.game.reset();
        game->time = 0;
        must(ended);
    });
}

crl_status crl_game_get_info(crl_game* game, crl_game_info* info) {
    return guarded([&] {
        const Setting& setting = given(game, "game").setting();
        crl_game_info found{
            sized(info, "info").size, setting.terrain->tiles().width, setting.terrain->tiles().height, 0, 0,
            setting.tick_ms};
        if (game->live) {
            found.last_tick = game->live->game.last_tick();
            found.first_tick = game->playback->first_tick().value_or(found.last_tick);
        } else if (const Timeline* timeline = game->playback->timeline()) {
            found.first_tick = timeline->first();
            found.last_tick = timeline->last();
        }
        *info = found;
    });
}

crl_status crl_game_seek(crl_game* game, double time) {
    return guarded([&] {
        const double earliest = given(game, "game").live ? game->playback->frame().tick : 0;
        game->time = within(time, earliest, limits::last_tick, "time");
        game->frame();
    });
}

crl_status crl_game_add_scar(crl_game* game, int32_t kind, float x, float y, float radius, float heading) {
    return guarded([&] {
        crl_game::Live& live = given(game, "game").as_live();
        const Scar scar{static_cast<ScarKind>(within(kind, CRL_CRATER, CRL_FOOTPRINT, "kind")),
                        pixel_at(position(x, y)),
                        std::max(round_to_int(within(radius, 0, limits::scar_radius, "radius")), 1),
                        round_to_int(degrees(heading, "heading")) % 360};
        game->frame();
        live.game.add(scar);
    });
}

crl_status crl_game_get_tile(crl_game* game, int32_t tile_x, int32_t tile_y, int32_t* kind) {
    return guarded([&] {
        const Size tiles = given(game, "game").setting().terrain->tiles();
        const TilePoint tile{within(tile_x, 0, tiles.width - 1, "tile_x"),
                             within(tile_y, 0, tiles.height - 1, "tile_y")};
        given(kind, "kind") = static_cast<int32_t>(game->frame().ground.kind(tile));
    });
}

crl_status crl_game_record(crl_game* game, const char* path) {
    return guarded([&] {
        crl_game::Live& live = given(game, "game").as_live();
        must(path ? live.recorder.start(path) : live.recorder.end());
    });
}
