#include "observer/graph.hpp"

#include "observer/panel_rows.hpp"

namespace craterline::observer {

int Graph::x_of(double time) const {
    const double share = (time - subject_.first) / std::max(subject_.last - subject_.first, 1);
    return round_to_int(std::clamp(share, 0.0, 1.0) * (subject_.area.width() - 1));
}

Tick Graph::tick_at(int x) const {
    const double share = 1.0 * (x - subject_.area.left) / std::max(subject_.area.width() - 1, 1);
    return subject_.first + round_to_int(std::clamp(share, 0.0, 1.0) * (subject_.last - subject_.first));
}

void Graph::plot(const Chronicle& chronicle, const Setting& setting) {
    const Size size = subject_.area.size();
    DrawList list{.items = {fill_item(ScreenRect::of(size), opaque(0x0E1114))}};
    for (const Fight& fight : notable_fights(chronicle)) {
        list.items.push_back(
            fill_item({x_of(fight.first_tick), 0, x_of(fight.last_tick) + 1, size.height}, opaque(0x2C221E)));
    }
    std::vector<const Series*> lines;
    least_ = most_ = 0;
    for (const Series& series : chronicle.series()) {
        if (series.name != subject_.stat || setting.player(series.player) == nullptr) { continue; }
        lines.push_back(&series);
        for (const auto& [tick, value] : series.points) {
            least_ = std::min(least_, value);
            most_ = std::max(most_, value);
        }
    }
    const int margin = pen_.scaled(4);
    const double rise = (size.height - 2 * margin) / (most_ > least_ ? most_ - least_ : 1);
    for (const Series* series : lines) {
        const auto point_at = [&](int x) {
            const double value = series->value_at(tick_at(subject_.area.left + x));
            return ScreenPoint{x, size.height - margin - round_to_int((value - least_) * rise)};
        };
        for (int x = 1; x < size.width; ++x) {
            list.strokes.push_back({point_at(x - 1), point_at(x), 0, static_cast<float>(pen_.scaled(20)) / 10,
                                    legible(setting.player(series->player)->color)});
        }
    }
    Image picture(size);
    renderer_.draw(list, picture.view());
    plotted_ = Sprite::from_colors(picture.view(), {}, {});
}

void Graph::show(const Subject& subject, const Chronicle& chronicle, const Setting& setting,
                 std::optional<double> time) {
    constexpr double height_for_full_text = 150;
    const ScreenRect area = subject.area;
    pen_.set_scale(area.height() / height_for_full_text);
    pen_.begin();
    if (area.empty()) { return; }
    if (std::exchange(subject_, subject) != subject) { plot(chronicle, setting); }
    pen_.place(plotted_, area.corner());
    if (time) {
        pen_.fill(ScreenRect::at({area.left + x_of(*time), area.top}, {std::max(pen_.scaled(1), 1), area.height()}),
                  white);
    }
    pen_.write(stat_text(most_), area.corner() + ScreenPoint{pen_.scaled(4), pen_.scaled(12)});
    if (least_ < 0) { pen_.write(stat_text(least_), {area.left + pen_.scaled(4), area.bottom - pen_.scaled(12)}); }
}

} // namespace craterline::observer
