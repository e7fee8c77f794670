#include <fmt/core.h>

#include "commands.hpp"
#include "common.hpp"
#include "describe.hpp"
#include "io/file_recorder.hpp"
#include "play/game/save_file.hpp"

namespace craterline {
namespace {

constexpr Tick longest_game = 60 * 60 * sim::ticks_a_second;

Result<void> play_out(sim::Match& match, const Options& options) {
    Result<std::unique_ptr<FileRecorder>> recorder =
        options.output.empty() ? nullptr : FileRecorder::create(options.output, match.frame().setting);
    if (!recorder) { return fail(recorder.error()); }
    for (Tick left = options.tick.value_or(longest_game); left > 0 && match.state().winner == sim::undecided; --left) {
        match.step();
        if (Result<void> added = *recorder ? (*recorder)->recorder().add(match.frame()) : Result<void>(); !added) {
            return added;
        }
    }
    if (!*recorder) { return {}; }
    const Result<void> added = (*recorder)->recorder().add(match.settled_frame());
    return added ? (*recorder)->finish() : added;
}

Result<void> simulate(const Options& options) {
    const Result<FileTree> data = open_data(options);
    if (!data) { return fail(data.error()); }
    GameChoice choice = options.game;
    if (choice.levels[0] == sim::Level::human) { choice.levels[0] = sim::Level::normal; }
    const Result<File> saved = options.load.empty() ? File() : os::read_file(options.load);
    if (!saved) { return fail(saved.error()); }
    const auto match = options.load.empty() ? new_game(choice, *data) : load_game(*saved);
    if (!match) { return fail(match.error()); }
    if (Result<void> played = play_out(**match, options); !played) { return played; }
    if (Result<void> written = options.save.empty() ? Result<void>() : save_game(**match, options.save); !written) {
        return written;
    }

    const sim::State& state = (*match)->state();
    Json facts{{"tick", state.tick},
               {"hash", fmt::format("{:016x}", (*match)->hash())},
               {"winner", state.winner >= 0 ? Json(state.winner) : Json()}};
    for (const sim::Side& side : state.side) {
        facts["players"].push_back({{"faction", (*match)->rules().factions[side.faction].name},
                                    {"gathered", side.gathered},
                                    {"made", side.made},
                                    {"lost", side.lost}});
    }
    options.json ? fmt::print("{}\n", as_json(facts)) : print_for_people(facts, "");
    return {};
}

} // namespace

int simulate_command(const Options& options) { return conclude(simulate(options)); }

} // namespace craterline
