#include "io/seen_fights.hpp"

namespace craterline {
namespace {

constexpr Tick between_samples = 8;

int fighting_in(const Snapshot& seen) {
    const auto attacks = [](const SeenUnit& unit) {
        return unit.action == Action::attack && unit.presence != Presence::remembered;
    };
    return fighting_of(std::ranges::count_if(seen.units, attacks),
                       std::ranges::count(seen.units, Presence::dying, &SeenUnit::presence));
}

} // namespace

SeenFights::SeenFights(const RecordingPlayback& game, PlayerId player)
    : game_(game.file(), game.setting()), player_(player), next_sample_(game.timeline()->first()) {}

void SeenFights::survey(std::chrono::steady_clock::duration at_most) {
    const auto start = std::chrono::steady_clock::now();
    game_.refresh();
    while (is_behind(*game_.timeline()) && std::chrono::steady_clock::now() - start < at_most) {
        const Tick tick = next_sample_;
        is_stuck_ = !game_.play_to(tick);
        next_sample_ += ticks_to_next_sample(game_, tick, between_samples);
        timeline_.extend(tick, next_sample_ - 1, fighting_in(seen_by(game_.frame(), player_, tick)));
    }
}

} // namespace craterline
