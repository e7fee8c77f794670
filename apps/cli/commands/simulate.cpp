#include <fmt/core.h>

#include "cli/common.hpp"
#include "cli/describe.hpp"
#include "cli/linked_simulation.hpp"
#include "commands.hpp"
#include "game/save/save_file.hpp"
#include "io/recording/file_recorder.hpp"

namespace craterline {
namespace {

constexpr Tick longest_game = 60 * 60 * sim::ticks_a_second;

// A game that the other player breaks off still has its recording finished.
Result<void> play_out(const LinkedGame& game, const Options& options) {
    sim::Match& match = *game.match;
    CRL_TRY(std::unique_ptr<FileRecorder> recorder,
            options.output.empty() ? nullptr : FileRecorder::create(options.output, match.frame().setting));
    std::optional<LinkedComputer> computer;
    if (game.link) { computer.emplace(match, *game.link, options.game.levels[0], options.speed); }
    for (Tick left = options.tick.value_or(longest_game); left > 0 && match.state().winner == sim::undecided; --left) {
        if (os::is_asked_to_stop() || (computer && !computer->step())) { break; }
        if (!computer) { match.step(); }
        CRL_TRY(recorder ? recorder->recorder().add(match.frame()) : Result<void>());
    }
    Result<void> agreed = game.link && !os::is_asked_to_stop() ? game.link->confirm() : Result<void>();
    if (!recorder) { return agreed; }
    const Result<void> added = recorder->recorder().add(match.settled_frame());
    const Result<void> finished = added ? recorder->finish() : added;
    return finished ? agreed : finished;
}

Result<LinkedGame> open_game(const Options& options, const FileTree& data) {
    if (options.meeting) { return meet_other_player(options, data); }
    CRL_TRY(const File saved, options.load.empty() ? File() : read_input(options.load, FileTree()));
    CRL_TRY(auto match, options.load.empty() ? new_game(options.game, data) : load_game(saved));
    return LinkedGame{std::move(match)};
}

Result<void> check_names(const Options& options) {
    Result<void> allowed = check_outputs(std::array<std::filesystem::path, 2>{options.output, options.save});
    if (allowed) { allowed = FileRecorder::check_name(options.output); }
    return allowed ? check_save_name(options.save) : allowed;
}

Result<void> simulate(Options options) {
    if (options.game.levels[0] == sim::Level::human) { options.game.levels[0] = sim::Level::normal; }
    CRL_TRY(const FileTree data, open_data(options));
    CRL_TRY(const LinkedGame game, open_game(options, data));
    // Again, now that the inputs are known.
    CRL_TRY(check_names(options));
    if (Result<void> played = play_out(game, options); !played || os::is_asked_to_stop()) { return played; }
    const sim::Match& match = *game.match;
    CRL_TRY(options.save.empty() ? Result<void>() : save_game(match, options.save));

    const sim::State& state = match.state();
    Json facts{{"tick", state.tick},
               {"hash", fmt::format("{:016x}", match.hash())},
               {"winner", state.winner >= 0 ? Json(state.winner) : Json()}};
    for (const sim::Side& side : state.side) {
        facts["players"].push_back({{"faction", match.rules().factions[side.faction].name},
                                    {"gathered", side.gathered},
                                    {"made", side.made},
                                    {"lost", side.lost}});
    }
    if (game.link) { facts["delay"] = game.link->delay(); }
    options.json ? fmt::print("{}\n", as_json(facts)) : print_for_people(facts, "");
    return {};
}

} // namespace

Result<int> simulate_command(const Options& options) {
    const Result<void> allowed = check_names(options);
    return allowed ? conclude(simulate(options)) : refuse_usage(allowed.error().message());
}

} // namespace craterline
