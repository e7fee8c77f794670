#pragma once

#include "game/hud/bar/cameos.hpp"
#include "game/hud/bar/descriptions.hpp"
#include "game/hud/selection.hpp"

namespace craterline {

// The middle of the command bar: one unit, the queues of a few buildings, or a picture for each of many.
class SelectionPanel {
public:
    SelectionPanel(const gui::Page& page, const sim::Match& match, const Descriptions& descriptions, Cameos& cameos,
                   Tooltip& tooltip)
        : page_(page), match_(match), descriptions_(descriptions), cameos_(cameos), tooltip_(tooltip) {}

    void show(const Snapshot& seen, const Selection& selection);

    // What a button stands for, by its name.
    std::vector<UnitId> units_on(std::string_view button) const;
    std::optional<sim::Command> cancellation_by(std::string_view button) const;

private:
    using Units = std::vector<const SeenUnit*>;

    int progress_of(const sim::Entity& building) const;
    void show_units(const std::string& name, const Units& units, bool shows_queue);
    void show_queue(const std::string& name, std::size_t first_button, const sim::Entity* building);
    void show_one(const SeenUnit& unit, const sim::Entity* own);
    void show_queues(const Units& buildings);
    void show_many(const Units& units);

    const gui::Page& page_;
    const sim::Match& match_;
    const Descriptions& descriptions_;
    Cameos& cameos_;
    Tooltip& tooltip_;
    std::map<std::string, std::vector<UnitId>, std::less<>> units_on_;
    std::map<std::string, sim::Command, std::less<>> cancellations_;
};

} // namespace craterline
