#include "io/review/chronicle.hpp"

#include "io/review/census.hpp"

namespace craterline {

double Series::value_at(double time) const {
    const auto later = std::ranges::upper_bound(points, time, {}, &std::pair<Tick, double>::first);
    return later == points.begin() ? 0 : std::prev(later)->second;
}

std::vector<const PastUnit*> Chronicle::unnoted_losses(const Frame& frame) const {
    std::vector<const PastUnit*> losses;
    for (std::ptrdiff_t at_noted = 0; const PastUnit& death : frame.dying) {
        if (death.tick < noted_ || !is_a_known_loss(death, frame.setting, viewer_)) { continue; }
        if (death.tick > noted_ || ++at_noted > noted_losses_) { losses.push_back(&death); }
    }
    return losses;
}

std::array<int, limits::players> Chronicle::losses_until(const Frame& frame) const {
    std::array<int, limits::players> counts{};
    std::ranges::transform(losses_, counts.begin(), [&](const std::vector<Tick>& ticks) {
        return static_cast<int>(std::ranges::upper_bound(ticks, frame.tick) - ticks.begin());
    });
    for (const PastUnit* death : unnoted_losses(frame)) { ++counts[death->unit.report.owner]; }
    return counts;
}

void Chronicle::note(const Stat& stat, Tick tick) {
    const auto [place, is_new] = places_.try_emplace({stat.player, stat.name}, series_.size());
    if (is_new) { series_.push_back({stat.player, stat.name}); }
    std::vector<std::pair<Tick, double>>& points = series_[place->second].points;
    if (!points.empty() && points.back().second == stat.value) { return; }
    if (!points.empty() && points.back().first == tick) { points.pop_back(); }
    points.emplace_back(tick, stat.value);
    ++changes_;
}

void Chronicle::note(const Frame& frame, Tick tick) {
    for (const PastUnit* death : unnoted_losses(frame)) {
        fights_.add(*death);
        losses_[death->unit.report.owner].push_back(death->tick);
        ++changes_;
    }
    noted_ = frame.tick;
    noted_losses_ = std::ranges::count_if(frame.dying, [&](const PastUnit& death) {
        return death.tick == noted_ && is_a_known_loss(death, frame.setting, viewer_);
    });
    for (const Stat& stat : known_stats(frame, viewer_, this)) { note(stat, tick); }
}

std::vector<Stat> known_stats(const Frame& frame, std::optional<PlayerId> viewer, const Chronicle* chronicle) {
    const auto counted = census_of(frame, viewer);
    const auto losses = chronicle ? chronicle->losses_until(frame) : std::array<int, limits::players>{};
    std::vector<Stat> stats;
    for (const Player& player : frame.setting.players) {
        const std::array values{counted[player.id].workers, counted[player.id].army, losses[player.id]};
        for (std::size_t i = 0; i < values.size() - (chronicle ? 0 : 1); ++i) {
            stats.push_back({player.id, std::string(counted_stats[i]), static_cast<double>(values[i])});
        }
    }
    for (const Stat& stat : frame.stats) {
        if (!frame.setting.confides(stat.player, viewer)) { continue; }
        std::ranges::count(counted_stats, stat.name) != 0 ? set_stat(stats, stat) : stats.push_back(stat);
    }
    return stats;
}

} // namespace craterline
