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

// Samples do not follow the frames, whose ticks would tell of events that the viewer did not see.
Tick Survey::next_due() const {
    if (step_ == 1) { return game_.next_tick().value_or(noted_ + 1); }
    return noted_ + ticks_to_next_sample(game_, noted_, step_);
}

void Survey::go_on(Tick until, std::chrono::steady_clock::duration at_most) {
    const auto start = std::chrono::steady_clock::now();
    if (has_reached(until)) { return; }
    game_.refresh();
    const Timeline& whole = *game_.timeline();
    while (!has_reached(std::min(until, whole.last())) && std::chrono::steady_clock::now() - start < at_most) {
        const Tick tick = noted_ < 0 ? whole.first() : std::min(next_due(), whole.last());
        if (const Result<void> played = game_.play_to(tick); !played) { fault_ = played.error(); }
        chronicle_.note(game_.frame(), tick);
        if (viewer_) {
            timeline_.extend(tick, std::min(tick + step_ - 1, whole.last()),
                             fighting_seen(seen_by(game_.frame(), viewer_, tick)));
        }
        noted_ = tick;
    }
}

} // namespace craterline
