#include "linked_simulation.hpp"

#include <fmt/core.h>

#include "cli/commands/commands.hpp"
#include "common.hpp"

namespace craterline {
namespace {

constexpr int ms_between_polls = 4;
constexpr double longest_catching_up = 0.1; // seconds

} // namespace

Result<LinkedGame> meet_other_player(const Options& options, const FileTree& data) {
    CRL_TRY(const auto opened,
            Lobby::open(*options.meeting, options.game, data, program_version, {.speed = options.speed}));
    Lobby& lobby = *opened;
    if (lobby.hosts()) {
        const net::Address& address = lobby.peer().connection().address();
        fmt::print(stderr, "Waiting for a player on {}\n", address.text());
        if (!address.join_code.empty()) {
            fmt::print(stderr, "The join code is {0}: --join HOST:{1}/{0}\n", address.join_code, address.port);
        }
    }
    lobby.sit({lobby.seats()[lobby.peer().player()].faction, true});
    for (std::string told;;) {
        if (std::optional<LinkedGame> game = lobby.poll(5 * ms_between_polls)) { return std::move(*game); }
        const std::optional<Error>& fault = lobby.fault();
        if (fault && !lobby.hosts()) { return fail(*fault); }
        if (fault && fault->cause != told) { print_warning(*fault); }
        told = fault ? fault->cause : "";
    }
}

void LinkedComputer::think() {
    const Frame frame = match_.settled_frame();
    sim::Knowledge known = sim::knowledge_of(link_.player(), match_.rules(), match_.state(), frame);
    known.side.level = level_;
    for (const sim::Command& command : sim::think(known, plan_)) { link_.submit(command); }
}

bool LinkedComputer::step() {
    if (sim::is_time_to_think(level_, match_.state().tick)) { think(); }
    due_ = std::max(due_ + tick_seconds_, clock_.seconds() - longest_catching_up);
    for (int wait_ms = 0; !link_.fault(); wait_ms = ms_between_polls) {
        link_.receive(wait_ms);
        const bool stepped = clock_.seconds() >= due_ && link_.step(match_);
        link_.transmit();
        if (stepped) { return true; }
    }
    return false;
}

} // namespace craterline
