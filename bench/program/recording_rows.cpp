#include <zstd.h>

#include "base/math/hash.hpp"
#include "io/input.hpp"
#include "io/recording/recorder.hpp"
#include "io/recording/recording_playback.hpp"
#include "io/review/survey.hpp"
#include "observer/panels.hpp"
#include "rows.hpp"
#include "scenes/battle.hpp"
#include "view/action_finder.hpp"
#include "view/renderer.hpp"

namespace craterline::bench {
namespace {

using Store = std::shared_ptr<os::RandomAccessFile>;

constexpr int seeks = 60;
constexpr int recording_runs = 3;

Recorder recorder_to(const Store& file, const Setting& setting) {
    return {file->name(), setting, [file](Bytes bytes) { return file->append(bytes); }};
}

double bytes_under_zstd_3(const std::filesystem::path& path) {
    const File file = must(os::read_file(path));
    ByteBuffer packed(ZSTD_compressBound(file.bytes.size()));
    return static_cast<double>(ZSTD_compress(packed.data(), packed.size(), file.bytes.data(), file.bytes.size(), 3));
}

// The same game over and over.
Store lengthened(RecordingPlayback& game, int times) {
    const Store file = must(os::RandomAccessFile::temporary());
    Recorder recorder = recorder_to(file, game.setting());
    for (int round = 0; round < times; ++round) {
        for (must(game.play_to(0));; must(game.play_next())) {
            Frame frame = game.frame();
            frame.tick += round * (game.timeline()->last() + 1);
            frame.units_tick += round * (game.timeline()->last() + 1);
            frame.next_tick += round * (game.timeline()->last() + 1);
            must(recorder.add(frame));
            if (game.ended()) { break; }
        }
    }
    must(recorder.finish());
    return file;
}

double most_kibibytes_to_play(const Store& file) {
    const std::size_t before = os::heap_bytes_in_use();
    std::size_t most = before;
    const auto game = must(RecordingPlayback::open(file));
    for (Tick tick = 0; !game->ended(); tick += 24) {
        must(game->play_to(tick));
        most = std::max(most, os::heap_bytes_in_use());
    }
    return std::round(static_cast<double>(most - before) / 1024);
}

// From the seek to its picture, as when the timeline is dragged over the game's last fight.
Figures time_seeks(const FileTree& data, RecordingPlayback& game) {
    Renderer renderer(data, {.threads = 1}, refuse_warning);
    must(game.play_to(game.timeline()->fight_from(game.timeline()->last(), false).value_or(0)));
    const Camera camera = camera_on_action(seen_by(game.frame(), {}, game.frame().tick), Zoom(), usual_size);
    const auto battle = must(scenes::Battle::create(data, usual_size, Zoom()));
    Renderer for_battle(data, {.threads = 1}, refuse_warning);
    Image picture(usual_size);
    std::vector<double> sought(seeks, INFINITY);
    std::vector<double> shown(seeks, INFINITY);
    std::vector<double> frames;
    for (int run = 0; run < recording_runs; ++run) {
        for (int i = 0; i < seeks; ++i) {
            const Tick tick = static_cast<Tick>(hash_position(i, 0) % (game.timeline()->last() + 1));
            const double seek = milliseconds_of([&] { must(game.play_to(tick)); });
            const double draw =
                milliseconds_of([&] { must(renderer.draw(seen_by(game.frame(), {}, tick), camera, picture.view())); });
            sought[i] = std::min(sought[i], seek);
            shown[i] = std::min(shown[i], seek + draw);
            const Snapshot seen = battle.snapshot(i);
            const auto draw_battle = [&] { must(for_battle.draw(seen, battle.camera(i), picture.view())); };
            draw_battle();
            frames.push_back(milliseconds_of(draw_battle));
        }
    }
    return {{"battle_frame", median(frames)},
            {"median_seek", median(sought)},
            {"slowest_seek", std::ranges::max(sought)},
            {"slowest_with_picture", std::ranges::max(shown)}};
}

// The panels are all open, over the largest fight as it plays, with one of its units chosen.
Figures time_observer(const FileTree& data, const Store& file) {
    std::unique_ptr<RecordingPlayback> game;
    std::optional<Survey> survey;
    double opening = INFINITY;
    for (int run = 0; run < recording_runs; ++run) {
        opening = std::min(opening, milliseconds_of([&] {
                               game = must(RecordingPlayback::open(file));
                               survey.emplace(*game, std::nullopt).go_on(limits::last_tick);
                           }));
    }
    const Chronicle& chronicle = survey->chronicle();
    if (chronicle.fights().empty()) { return {{"graphs_and_fights", opening}}; }
    const Fight fight = std::ranges::max(chronicle.fights(), {}, &Fight::deaths);
    Renderer renderer(data, {.threads = 1}, refuse_warning);
    const auto panels = must(observer::Panels::open(renderer, observer::Panels::Use::window, {}));
    panels->resize(usual_size);
    panels->toggle_review();
    const Camera camera = Camera::centred_on(fight.at, Zoom(), usual_size);
    Image picture(usual_size);
    std::array<std::vector<double>, 2> times; // without the panels, and with them
    constexpr int frames = 1200;
    for (int frame = 0; frame < frames; ++frame) {
        const double time = (fight.first_tick + fight.last_tick) / 2.0 + frame * 1000 / (60 * game->setting().tick_ms);
        times[frame % 2].push_back(milliseconds_of([&] {
            must(game->play_to(time));
            const Snapshot seen = seen_by(game->frame(), {}, time);
            const auto chosen = std::ranges::find(seen.units, Action::attack, &SeenUnit::action);
            const observer::Moment moment{game->frame(), seen, &chronicle, game->timeline(),
                                          chosen == seen.units.end() ? std::nullopt : std::optional(chosen->id)};
            const auto overlays = frame % 2 == 0 ? std::span<const DrawItem>() : panels->items_for(moment);
            must(renderer.draw(seen, camera, picture.view(), {}, overlays));
        }));
    }
    return {{"frame", median(times[0])}, {"with_panels", median(times[1])}, {"graphs_and_fights", opening}};
}

} // namespace

void time_recording(const FileTree& data, const std::filesystem::path& feed, const Report& report) {
    const Input input = must(open_input(feed, data, refuse_warning));
    const Store file = must(os::RandomAccessFile::temporary());
    Recorder recorder = recorder_to(file, input.playback->setting());
    must(recorder.follow(*input.playback, limits::last_tick, Waiting::block));
    must(recorder.finish());
    const auto game = must(RecordingPlayback::open(file));
    report({"seek",
            usual_size,
            1,
            Cache::warm,
            1,
            time_seeks(data, *game),
            {{"ticks", game->timeline()->last()},
             {"bytes", game->file().sound_bytes()},
             {"feed_zstd_bytes", bytes_under_zstd_3(feed)},
             {"heap_kib", most_kibibytes_to_play(file)},
             {"heap_kib_10_times_as_long", most_kibibytes_to_play(lengthened(*game, 10))}}});
    report({"observer", usual_size, 1, Cache::warm, 1, time_observer(data, file)});
}

} // namespace craterline::bench
