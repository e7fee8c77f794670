#include "game/save/save_file.hpp"

#include <fmt/core.h>

#include "base/file_endings.hpp"
#include "base/platform/new_file.hpp"
#include "formats/byte_reader.hpp"
#include "formats/byte_writer.hpp"
#include "game/sim/archive.hpp"
#include "game/sim/state_check.hpp"
#include "io/recording/recorder.hpp"
#include "io/recording/recording_playback.hpp"

namespace craterline {

void fields(auto& io, sim::is<PlayerView> auto& v) { io(v.groups, v.selected, v.centre, v.zoom_level, v.is_inside); }

namespace {

constexpr std::string_view signature =
    "\x89"
    "CSAV\r\n\x1A";

Result<Frame> frame_in(Bytes recording, const sim::Rules& rules, const sim::State& state) {
    const auto file = std::make_shared<os::RandomAccessFile>(File{"", recording});
    CRL_TRY(const auto for_map, RecordingPlayback::open(file));
    const Setting setting = sim::Match::setting_for(rules, state, for_map->setting().terrain);
    CRL_TRY(const auto playback, RecordingPlayback::open(file, &setting));
    CRL_TRY(playback->play_to_end());
    return playback->frame();
}

} // namespace

bool is_save(Bytes bytes) { return as_text(bytes).starts_with(signature.substr(0, 5)); }

Result<void> check_save_name(const std::filesystem::path& path) { return check_ending(path, ".csave", "a saved game"); }

Result<void> save_game(const sim::Match& match, const std::filesystem::path& path,
                       const std::optional<PlayerView>& view) {
    CRL_TRY(check_save_name(path));
    ByteBuffer recording;
    Recorder recorder(path.string(), match.frame().setting, [&](Bytes more) -> Result<void> {
        append_bytes(recording, more);
        return {};
    });
    CRL_TRY(recorder.add(match.settled_frame()));
    CRL_TRY(recorder.finish());

    ByteBuffer bytes(signature.begin(), signature.end());
    append_u32(bytes, save_version);
    for (const ByteBuffer& part : {sim::archived(match.rules()), sim::archived(match.state()), recording,
                                   view ? sim::archived(*view) : ByteBuffer()}) {
        append_u32(bytes, part.size());
        append_u32(bytes, recording::checksum_of(part));
        append_bytes(bytes, part);
    }
    return os::write_file(path, bytes);
}

Result<SavedGame> read_saved_game(const File& file) {
    ByteReader reader(file);
    if (as_text(reader.take(signature.size(), "the signature of a save")) != signature) {
        reader.refuse_at(0, "not a saved game");
    }
    const std::uint32_t version = reader.u32("the version");
    if (version == 0 || version > save_version) {
        reader.refuse_at(signature.size(),
                         fmt::format("this is a save of version {}, and this release reads up to version {}", version,
                                     save_version));
    }
    const auto part = [&](std::string_view what) {
        const std::size_t start = reader.offset();
        const std::size_t size = reader.u32(what);
        const std::uint32_t checksum = reader.u32(what);
        const Bytes bytes = reader.take(size, what);
        if (recording::checksum_of(bytes) != checksum) {
            reader.refuse_at(start, fmt::format("the save is damaged: the checksum of {} is wrong", what));
        }
        return bytes;
    };
    const std::array parts{part("its rule table"), part("its state"), part("its map"),
                           version > 1 ? part("its view") : Bytes()};
    if (reader.error()) { return fail(*reader.error()); }

    const auto damaged = [&](std::size_t index, std::string_view cause) {
        return fail(error_at_byte(file.name, parts[index].data() - file.bytes.data(),
                                  fmt::format("the save is damaged: {}", cause)));
    };
    std::optional<sim::Rules> rules = sim::unarchived<sim::Rules>(parts[0]);
    if (!rules || !sim::makes_sense(*rules)) { return damaged(0, "its rules make no sense"); }
    std::optional<sim::State> state = sim::unarchived<sim::State>(parts[1]);
    const Size largest{limits::map_side_tiles * tile_side, limits::map_side_tiles * tile_side};
    if (!state || !sim::makes_sense(*state, *rules, largest)) { return damaged(1, "its state makes no sense"); }
    Result<Frame> frame = frame_in(parts[2], *rules, *state);
    if (!frame) { return damaged(2, frame.error().cause); }
    const auto is_of_rules = [&](const Unit& unit) { return unit.report.type->index < rules->kinds.size(); };
    if (frame->tick != state->tick || !sim::makes_sense(*state, *rules, frame->setting.terrain->pixels()) ||
        !std::ranges::all_of(frame->units, is_of_rules) ||
        !std::ranges::all_of(frame->dying, is_of_rules, &PastUnit::unit) ||
        !std::ranges::all_of(frame->remembered, is_of_rules, &PastUnit::unit)) {
        return damaged(2, "its map does not belong to its state");
    }
    std::optional<PlayerView> view = sim::unarchived<PlayerView>(parts[3]);
    if (!view && !parts[3].empty()) { return damaged(3, "its view makes no sense"); }
    return SavedGame{version,
                     std::make_unique<sim::Match>(std::make_shared<sim::Rules>(std::move(*rules)), std::move(*state),
                                                  std::move(*frame)),
                     std::move(view)};
}

Result<std::unique_ptr<sim::Match>> load_game(const File& file) {
    CRL_TRY(SavedGame saved, read_saved_game(file));
    return std::move(saved.match);
}

} // namespace craterline
