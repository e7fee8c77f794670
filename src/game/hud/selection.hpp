#pragma once

#include <functional>

#include "game/save/player_view.hpp"
#include "game/sim/match.hpp"

namespace craterline {

// A player's selection, and the commands that clicks and keys make of it. It knows what the player does.
class Selection {
public:
    using Submit = std::function<void(const sim::Command&)>;
    Selection(PlayerId player, const sim::Match& match, const Snapshot& seen, Submit submit)
        : match_(match), player_(player), seen_(seen), submit_(std::move(submit)) {}

    // Own units, or else one of anybody's, to look at.
    std::span<const UnitId> ids() const { return ids_; }
    std::vector<const sim::Entity*> own_units() const;
    const sim::Kind& kind_of(const SeenUnit& unit) const { return match_.rules().kinds[unit.type->index]; }
    void set_cap(int cap) { cap_ = cap; }
    void forget_the_lost();

    // With `adding`, a unit that is selected already leaves the selection.
    void select(UnitId id, bool adding);
    // Units before buildings, and those nearest to the middle first. An empty box changes nothing. Gives how many the
    // cap has left out.
    std::size_t select_in(MapRect box, bool adding, const UnitTraits* only_type = nullptr);
    // The same, among those units and in their order.
    std::size_t select_among(std::vector<UnitId> ids, bool adding, const UnitTraits* only_type = nullptr);
    // Those of them that are the player's, whatever the cap. With none, nothing changes.
    void select_all(std::vector<UnitId> ids);
    void deselect(std::span<const UnitId> ids);
    // The player's, by rising id.
    std::vector<UnitId> all_of(sim::Role role, bool only_idle = false) const;
    // The next after the one selected.
    bool select_next(sim::Role role, bool only_idle);
    void set_group(int number, bool adding);
    void select_group(int number) { select_all(groups_[number]); }
    const ControlGroups& groups() const { return groups_; }
    void set_groups(const ControlGroups& groups);

    // To the selection, unless it names its units.
    void order(sim::Command command);

    // A command that waits for its place on the map.
    std::optional<sim::Command> pending;
    // Where the pending building would stand, and what is wrong with that.
    std::pair<TileRect, std::optional<sim::Refusal>> site_for_pending(MapPoint pointer) const;

private:
    const sim::Entity* own(UnitId id) const;
    std::size_t take(std::vector<UnitId> ids, std::size_t most);
    // The player's own among them, each once.
    std::vector<UnitId> own_among(const std::vector<UnitId>& ids) const;

    const sim::Match& match_;
    PlayerId player_;
    const Snapshot& seen_;
    Submit submit_;
    std::size_t cap_ = 12;
    std::vector<UnitId> ids_;
    ControlGroups groups_;
};

} // namespace craterline
