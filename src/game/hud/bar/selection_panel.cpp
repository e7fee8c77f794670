#include "game/hud/bar/selection_panel.hpp"

#include "gui/widgets/displays.hpp"

namespace craterline {
namespace {

constexpr std::size_t unit_buttons = 20, queue_rows = 6;

} // namespace

std::vector<UnitId> SelectionPanel::units_on(std::string_view button) const {
    const auto found = units_on_.find(button);
    return found == units_on_.end() ? std::vector<UnitId>() : found->second;
}

std::optional<sim::Command> SelectionPanel::cancellation_by(std::string_view button) const {
    const auto found = cancellations_.find(button);
    return found == cancellations_.end() ? std::nullopt : std::optional(found->second);
}

int SelectionPanel::progress_of(const sim::Entity& building) const {
    return 100 * building.work / match_.rules().kinds[building.queue.front()].ticks;
}

// The player's own, of one type, on one button.
void SelectionPanel::show_units(const std::string& name, const Units& units, bool shows_queue) {
    const SeenUnit& first = *units.front();
    double health = 0;
    double shields = 0;
    for (const SeenUnit* unit : units) {
        units_on_[name].push_back(unit->id);
        health += unit->health;
        shields += unit->shields.value_or(0);
    }
    const auto mean = [&](double sum) {
        return static_cast<int>(std::ceil(100 * sum / static_cast<double>(units.size())));
    };
    Cameo cameo{.picture = descriptions_.picture_of(match_.rules().kinds[first.type->index], first.owner),
                .health = mean(health)};
    if (first.shields) { cameo.shields = mean(shields); }
    if (first.progress < 1) { cameo.progress = round_to_int(100 * first.progress); }
    const sim::Entity* const entity = match_.state().entity(first.id);
    if (units.size() > 1) {
        cameo.count = "×" + std::to_string(units.size());
    } else if (shows_queue && entity != nullptr && !entity->queue.empty()) {
        cameo.count = std::to_string(entity->queue.size());
        cameo.progress = progress_of(*entity);
    }
    gui::Widget& button = needed(page_, name);
    cameos_.show(button, cameo);
    tooltip_.offer(button, [&] {
        Tip tip = descriptions_.tip_for(first);
        tip.hint = descriptions_.text("UnitButtonHint");
        return tip;
    });
}

void SelectionPanel::show_queue(const std::string& name, std::size_t first_button, const sim::Entity* building) {
    for (std::size_t place = 0; place < sim::longest_queue; ++place) {
        const std::string its_name = name + std::to_string(first_button + place);
        gui::Widget& button = needed(page_, its_name);
        if (building == nullptr || place >= building->queue.size()) {
            button.show(false);
            continue;
        }
        const sim::Kind& kind = match_.rules().kinds[building->queue[place]];
        cameos_.show(button, {.picture = descriptions_.picture_of(kind, building->owner),
                              .progress = place == 0 ? std::optional(progress_of(*building)) : std::nullopt});
        tooltip_.offer(button,
                       [&] { return Tip{.title = kind.traits.label, .hint = descriptions_.text("CancelQueued")}; });
        cancellations_[its_name] = {
            .kind = sim::Command::Kind::cancel, .units = {building->id}, .value = static_cast<int>(place)};
    }
}

void SelectionPanel::show_one(const SeenUnit& unit, const sim::Entity* own) {
    gui::Widget& portrait = needed(page_, "Portrait");
    Cameo cameo{descriptions_.picture_of(match_.rules().kinds[unit.type->index], unit.owner)};
    if (!unit.type->resource) { cameo.health = static_cast<int>(std::ceil(100 * unit.health)); }
    if (unit.shields) { cameo.shields = static_cast<int>(std::ceil(100 * *unit.shields)); }
    cameos_.show(portrait, cameo);
    tooltip_.offer(portrait, [&] { return descriptions_.tip_for(unit); });
    needed(page_, "UnitName").set_text(unit.type->label + (unit.hallucination ? " " + descriptions_.text("Copy") : ""));
    needed(page_, "UnitStats").set_text(descriptions_.stats_of(unit));
    auto& progress = needed<gui::ProgressBar>(page_, "Progress");
    progress.show(unit.progress < 1);
    progress.set_percent(round_to_int(unit.progress * 100));
    show_queue("Queue", 0, own);
}

void SelectionPanel::show_queues(const Units& buildings) {
    for (std::size_t row = 0; row < queue_rows; ++row) {
        const std::string name = "Maker" + std::to_string(row);
        const bool is_used = row < buildings.size();
        is_used ? show_units(name, {buildings[row]}, false) : needed(page_, name).show(false);
        show_queue("Made", row * sim::longest_queue, is_used ? match_.state().entity(buildings[row]->id) : nullptr);
    }
}

// When there are too many for a button each, a type has one.
void SelectionPanel::show_many(const Units& units) {
    std::vector<Units> stacks;
    for (const SeenUnit* unit : units) {
        if (stacks.empty() || units.size() <= unit_buttons || stacks.back().front()->type != unit->type) {
            stacks.emplace_back();
        }
        stacks.back().push_back(unit);
    }
    for (std::size_t i = 0; i < unit_buttons; ++i) {
        const std::string name = "Unit" + std::to_string(i);
        i < stacks.size() ? show_units(name, stacks[i], true) : needed(page_, name).show(false);
    }
}

void SelectionPanel::show(const Snapshot& seen, const Selection& selection) {
    units_on_.clear();
    cancellations_.clear();
    Units units;
    for (const UnitId id : selection.ids()) {
        if (const SeenUnit* unit = seen.unit(id)) { units.push_back(unit); }
    }
    std::ranges::sort(units, {}, [](const SeenUnit* unit) { return std::pair(unit->type->index, unit->id); });
    const auto has_queue = [&](const SeenUnit* unit) {
        return selection.kind_of(*unit).stands() && !selection.kind_of(*unit).makes.empty();
    };
    const bool lists_queues = units.size() > 1 && units.size() <= queue_rows && std::ranges::any_of(units, has_queue);
    needed(page_, "Single").show(units.size() == 1);
    needed(page_, "Queues").show(lists_queues);
    needed(page_, "Many").show(units.size() > 1 && !lists_queues);
    if (units.size() == 1) {
        const std::vector<const sim::Entity*> own = selection.own_units();
        show_one(*units.front(), own.empty() ? nullptr : own.front());
    } else {
        lists_queues ? show_queues(units) : show_many(units);
    }
}

} // namespace craterline
