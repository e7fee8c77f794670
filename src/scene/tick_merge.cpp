#include "scene/tick_merge.hpp"

namespace craterline {
namespace {

template <class T>
void append(std::vector<T>& to, std::vector<T>& more) {
    to.insert(to.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

} // namespace

void merge(TickReport& into, TickReport& again) {
    if (again.units) {
        into.units = std::move(again.units);
        into.notes = std::move(again.notes);
    }
    for (const Stat& stat : again.stats) { set_stat(into.stats, stat); }
    if (again.sprites) { into.sprites = std::move(again.sprites); }
    if (again.shapes) { into.shapes = std::move(again.shapes); }
    if (again.vision) { append(into.vision ? *into.vision : into.vision.emplace(), *again.vision); }
    append(into.deaths, again.deaths);
    append(into.creep, again.creep);
    append(into.effects, again.effects);
    append(into.scars, again.scars);
}

} // namespace craterline
