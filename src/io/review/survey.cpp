#include "io/review/survey.hpp"

namespace craterline {
namespace {

constexpr Tick step_of_a_graph = 48, step_of_a_glimpse = 8;
static_assert(step_of_a_graph <= Chronicle::longest_step);

int fighting_seen(const Snapshot& seen) {
    const auto attacks = [](const SeenUnit& unit) {
        return unit.action == Action::attack && unit.presence != Presence::remembered;
    };
    return fighting_of(std::ranges::count_if(seen.units, attacks),
                       std::ranges::count(seen.units, Presence::dying, &SeenUnit::presence));
}

} // namespace

Survey::Survey(const RecordingPlayback& game, std::optional<PlayerId> viewer, Pace pace)
    : game_(game.file(), game.setting()),
      viewer_(viewer),
      step_(viewer ? step_of_a_glimpse : step_of_a_graph),
      chronicle_(game.setting(), viewer) {
    if (pace == Pace::every_tick) { step_ = 1; }
}

void Survey::go_on(Tick until, std::chrono::steady_clock::duration at_most) {
    const auto start = std::chrono::steady_clock::now();
    if (has_reached(until)) { return; }
    game_.refresh();
    const Timeline& whole = *game_.timeline();
    while (!has_reached(std::min(until, whole.last())) && std::chrono::steady_clock::now() - start < at_most) {
        const Tick due = noted_ < 0 ? whole.first() : std::max(noted_ + step_, game_.next_tick().value_or(0));
        const Tick tick = std::min(due, whole.last());
        if (const Result<void> played = game_.play_to(tick); !played) { fault_ = played.error(); }
        chronicle_.note(game_.frame());
        if (viewer_) {
            timeline_.extend(tick, std::min(tick + step_ - 1, whole.last()),
                             fighting_seen(seen_by(game_.frame(), viewer_, tick)));
        }
        noted_ = tick;
    }
}

} // namespace craterline
