// Feeds, what the game stores, what modders edit, and what another player sends.
#include "fuzz/targets/target.hpp"
#include "fuzz/targets/unsealed.hpp"
#include "game/net/peer.hpp"
#include "game/net/sent_map.hpp"
#include "game/net/transport/lockstep.hpp"
#include "game/save/save_file.hpp"
#include "game/save/settings.hpp"
#include "game/sim/archive.hpp"
#include "io/input.hpp"
#include "support/fields.hpp"
#include "view/renderer.hpp"

namespace craterline::fuzz {
namespace {

using namespace test;

bool play(const std::string& name, Bytes bytes) {
    const Result<Input> input = open_input(on_disk(name, bytes), built_in(), require_clear);
    if (!taken(input)) { return false; }
    Playback& game = *input->playback;
    for (int frame = 0; frame < 16 && !game.ended(); ++frame) {
        if (!taken(game.play_next())) { return false; }
    }
    draw(game.frame());
    return game.timeline() == nullptr || taken(game.play_to(0));
}

Seeds recordings() { return fixtures({"tests/released/1/game.crec", "tests/released/1/tiled.crec"}); }

Seeds unsealed_recordings() {
    Seeds seeds;
    std::ranges::transform(recordings(), std::back_inserter(seeds), unsealed_recording);
    return seeds;
}

sim::GameMap small_map() {
    const std::vector<MapPoint> starts{{64, 48}, {320, 48}};
    const Size tiles{12, 8};
    return {"small",
            terrain_from_tiles(TileGrid<TerrainKind>(tiles, TerrainKind::grass), TileGrid<std::uint8_t>(tiles)),
            starts,
            starts,
            {{"crystals", {192, 208}}}};
}

void play_on(sim::Match& match, int ticks = 12) {
    for (; ticks > 0; --ticks) { match.step(); }
}

Field skirmish() {
    Field field(usual_rules(), TileGrid<TerrainKind>({12, 8}, TerrainKind::grass));
    field.place("tank", 0, {140, 160}, 2);
    field.place("rigger", 0, {60, 200});
    field.place("trooper", 1, {240, 160}, 2);
    field.play(9);
    return field;
}

Seeds save_seeds() {
    const std::filesystem::path path = on_disk("seed.csave", {});
    must(save_game(skirmish().match(), path));
    return {unsealed_save(must(os::read_file(path)).bytes)};
}

bool read_save(const File& file) {
    taken(load_game(file));
    const auto match = load_game(File::holding(file.name, sealed_save(file.bytes)));
    if (!taken(match)) { return false; }
    play_on(**match);
    draw((*match)->frame());
    return true;
}

// The file is one that rules are made of.
bool play_by(const std::string& path, const File& file) {
    const auto rules = load_rules(modded(path, file.bytes));
    if (!taken(rules)) { return false; }
    sim::Match match(*rules, small_map(), {.levels = {sim::Level::hard, sim::Level::easy}});
    play_on(match, 30);
    return true;
}

// The file is one that a renderer reads.
bool draw_with(const std::string& path, const File& file, bool in_first_person = false) {
    static const Input game = must(open_input(source_folder() / "examples/skirmish.jsonl", built_in(), require_clear));
    must(game.playback->play_to(40));
    const Snapshot seen = seen_by(game.playback->frame(), {}, 40);
    bool is_sound = true;
    Renderer renderer(modded(path, file.bytes), {.threads = 1}, [&](const Error& warning) {
        require_clear(warning);
        is_sound = false;
    });
    Image picture({32, 24});
    const MapPosition at = seen.units.at(0).stance.at;
    const Camera camera = Camera::centred_on(at, Zoom::at_level(2), picture.size());
    return taken(in_first_person
                     ? renderer.draw(seen, Eye{.at = at, .lift = 30, .size = picture.size()}, picture.view())
                     : renderer.draw(seen, camera, picture.view())) &&
           is_sound;
}

Seeds command_seeds() {
    Seeds seeds;
    for (int kind = 0; kind <= static_cast<int>(Asked::bomb); ++kind) {
        seeds.push_back(sim::encode({static_cast<Asked>(kind), {1, 3, 5}, {200, 120}, 6, 1}));
    }
    return seeds;
}

bool read_command(const File& file) {
    const Field field = skirmish();
    field.match().submit(0, {file.bytes.begin(), file.bytes.end()});
    play_on(field.match());
    return sim::decode_command(file.bytes).has_value();
}

Seeds datagram_seeds() {
    net::Lockstep sender;
    sender.submit(command_seeds()[0]);
    sender.set_delay(3);
    return {sender.datagram()};
}

bool read_datagram(const File& file) {
    net::Lockstep lockstep;
    lockstep.set_delay(3);
    for (int again = 0; again < 2; ++again) {
        lockstep.receive(file.bytes);
        while (lockstep.take_turn()) { lockstep.played(1); }
        lockstep.datagram();
    }
    return lockstep.turns_played() > 0;
}

// As a note, and as the map that one may hold.
bool read_message(const File& file) {
    const std::optional<Note> note = Peer::read(file.bytes);
    if (note) { plain_line(note->text); }
    const std::optional<sim::GameMap> map = unpack_map(file.bytes, *usual_rules());
    if (map) {
        sim::Match match(usual_rules(), *map, {});
        play_on(match, 3);
    }
    return map || note;
}

Seeds message_seeds() {
    sim::ArchiveWriter note;
    note(Note::Kind::chat, std::string("gg ☺"), 7, std::array{0, 1}, ByteBuffer{1});
    ByteBuffer framed = sim::archived(note.bytes.size());
    std::ranges::copy(note.bytes, std::back_inserter(framed));
    return {pack_map(small_map()), framed};
}

} // namespace

std::vector<Target> game_targets() {
    return {{"feed", [] { return fixtures({"tests/released/1/game.jsonl"}); },
             [](const File& file) { return play("game.jsonl", file.bytes); }},
            {"recording_blocks", recordings, [](const File& file) { return play("game.crec", file.bytes); }},
            {"recording", unsealed_recordings,
             [](const File& file) { return play("game.crec", sealed_recording(file.bytes)); }},
            {"save", save_seeds, read_save},
            {"settings", [] { return fixtures({"tests/released/1/settings.toml"}); },
             [](const File& file) { return taken(read_settings(on_disk("settings.toml", file.bytes))); }},
            {"rules", [] { return fixtures({"data/rules.toml"}); },
             [](const File& file) { return play_by("rules.toml", file); }},
            {"types", [] { return fixtures({"data/types/built-in.toml"}); },
             [](const File& file) { return play_by("types/built-in.toml", file); }},
            {"staging", [] { return fixtures({"data/staging.toml"}); },
             [](const File& file) { return draw_with("staging.toml", file); }},
            {"moods", [] { return fixtures({"data/ground/moods.toml"}); },
             [](const File& file) { return draw_with("ground/moods.toml", file); }},
            {"skies", [] { return fixtures({"data/ground/skies.toml"}); },
             [](const File& file) { return draw_with("ground/skies.toml", file, true); }},
            {"command", command_seeds, read_command},
            {"datagram", datagram_seeds, read_datagram},
            {"message", message_seeds, read_message}};
}

} // namespace craterline::fuzz
