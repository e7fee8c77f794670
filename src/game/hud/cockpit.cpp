// Lengths are pixels of a window 800 tall.
#include "game/hud/cockpit.hpp"

#include <fmt/core.h>

#include "base/math/scalar.hpp"

namespace craterline {
namespace {

constexpr double wound_seconds = 1.2, flash_seconds = 0.45, landed_seconds = 0.25;
constexpr Pixel blood_red = opaque(0xE81810), key_color = opaque(0xFFD070);

Pixel faded(Pixel color, double share) {
    return scale(color, static_cast<unsigned>(std::clamp(share, 0.0, 1.0) * 255));
}

void draw_vignette(Size window, double strength, HudPainter& pen) {
    constexpr int bands = 30;
    const int width = pen.scaled(4);
    for (int band = 0; band < bands && strength > 0; ++band) {
        const double share = 1 - static_cast<double>(band) / bands;
        const Pixel color = faded(blood_red, 0.6 * strength * share * share);
        const ScreenRect outer = ScreenRect::of(window).grown(-band * width);
        const ScreenRect inner = outer.grown(-width);
        if (inner.empty()) { return; }
        for (const ScreenRect side : {ScreenRect{outer.left, outer.top, outer.right, inner.top},
                                      {outer.left, inner.bottom, outer.right, outer.bottom},
                                      {outer.left, inner.top, inner.left, inner.bottom},
                                      {inner.right, inner.top, outer.right, inner.bottom}}) {
            pen.fill(side, color);
        }
    }
}

void draw_hit_mark(ScreenPoint middle, double strength, HudPainter& pen) {
    for (int along = pen.scaled(9); along < pen.scaled(19) && strength > 0; ++along) {
        for (const ScreenPoint way : {ScreenPoint{1, 1}, {-1, 1}, {1, -1}, {-1, -1}}) {
            const ScreenPoint at = middle + way * along;
            pen.fill({at.x - pen.scaled(2), at.y, at.x + pen.scaled(2), at.y + 1}, faded(white, 2 * strength));
        }
    }
}

void draw_keys(const Cockpit::Keys& keys, Size window, HudPainter& pen) {
    const int line = pen.scaled(20);
    const ScreenRect panel{window.width - pen.scaled(232),
                           window.height - line * static_cast<int>(keys.size()) - pen.scaled(24),
                           window.width - pen.scaled(10), window.height - pen.scaled(10)};
    pen.fill(panel, faded(black, 0.5));
    for (int y = panel.top + pen.scaled(17); const auto& [key, meaning] : keys) {
        pen.write(key, {panel.left + pen.scaled(10), y}, key_color);
        pen.write(meaning, {panel.left + pen.scaled(104), y});
        y += line;
    }
}

} // namespace

void Cockpit::hear(const sim::Event& event, const Snapshot& seen) {
    if (event.kind != sim::Event::Kind::hit) { return; }
    if (event.victim == unit_) {
        flash_ = std::min(flash_ + 0.55, 1.0);
        if (event.source != unit_ && event.source != 0) {
            wounds_[event.source] = {position_of(sim::pixel_of(event.at))};
        }
    } else if (event.source == unit_ && seen.unit_to_follow(event.victim) != nullptr) {
        landed_ = 1;
    }
}

void Cockpit::pass(double seconds) {
    flash_ = std::max(flash_ - seconds / flash_seconds, 0.0);
    landed_ = std::max(landed_ - seconds / landed_seconds, 0.0);
    for (auto& [source, wound] : wounds_) { wound.age += seconds; }
    std::erase_if(wounds_, [](const auto& entry) { return entry.second.age > wound_seconds; });
}

// A pointed arc about the crosshair, where up is ahead. Sources that lie one way share one.
void Cockpit::draw_wounds(const Eye& eye, HudPainter& pen) const {
    constexpr int sectors = 24;
    constexpr float half_arc = 17; // degrees
    std::array<double, sectors> strengths{};
    for (const auto& [source, wound] : wounds_) {
        const float turn = heading_towards(eye.at, wound.from) - eye.heading;
        double& strength = strengths[floor_mod(round_to_int(turn * sectors / 360), sectors)];
        strength = std::max(strength, 1 - wound.age / wound_seconds);
    }
    const auto radius = static_cast<float>(pen.scaled(120));
    const int dot = pen.scaled(2);
    for (int sector = 0; sector < sectors; ++sector) {
        if (strengths[sector] <= 0) { continue; }
        const MapPosition way = way_of(static_cast<float>(sector) * 360 / sectors);
        const ScreenPoint middle{round_to_int(way.x * radius) / dot, round_to_int(way.y * radius) / dot};
        for_each_point(ScreenRect::at(middle, {}).grown(22), [&](ScreenPoint cell) {
            const MapPosition at{static_cast<float>(cell.x * dot), static_cast<float>(cell.y * dot)};
            const float off =
                std::abs(std::remainder(heading_towards({}, at) - heading_towards({}, way), 360.0F)) / half_arc;
            const float thickness = radius * (0.06F * (1 - off * off) + 0.13F * saturate(1 - 3 * off));
            const float inside =
                std::min(length_of(at) - radius, radius + thickness - length_of(at)) / static_cast<float>(dot) + 0.5F;
            if (off >= 1 || inside <= 0) { return; }
            pen.fill(ScreenRect::at(ScreenPoint{eye.size.width / 2, eye.size.height / 2} + cell * dot, {dot, dot}),
                     faded(blood_red, saturate(inside) * 1.5 * strengths[sector]));
        });
    }
}

void Cockpit::draw_health(const sim::Game& game, Size window, HudPainter& pen) const {
    const sim::Entity* const unit = game.state.entity(unit_);
    if (unit == nullptr) { return; }
    const sim::Kind& kind = game.kind_of(*unit);
    const auto bar = [&](ScreenRect area, int part, int all, Pixel color) {
        pen.fill(area.grown(pen.scaled(3)), faded(black, 0.7));
        area.right = area.left + area.width() * std::clamp(part, 0, all) / all;
        pen.fill(area, color);
    };
    const ScreenRect area = ScreenRect::at({window.width / 2 - pen.scaled(180), window.height - pen.scaled(44)},
                                           {pen.scaled(360), pen.scaled(22)});
    Pixel color = opaque(0x30A838);
    if (2 * unit->health < kind.health) { color = 4 * unit->health < kind.health ? blood_red : opaque(0xD09818); }
    bar(area, unit->health, kind.health, color);
    if (kind.shields > 0) {
        bar({area.left, area.top - pen.scaled(14), area.right, area.top - pen.scaled(6)}, unit->shields, kind.shields,
            opaque(0x48A8FF));
    }
    pen.write_centred(fmt::format("{}   {} / {}", kind.traits.label, unit->health, kind.health),
                      {window.width / 2, (area.top + area.bottom) / 2});
}

void Cockpit::draw(const sim::Game& game, const Eye& eye, const Keys& keys, HudPainter& pen) const {
    draw_vignette(eye.size, flash_, pen);
    draw_wounds(eye, pen);
    draw_hit_mark({eye.size.width / 2, eye.size.height / 2}, landed_, pen);
    draw_health(game, eye.size, pen);
    draw_keys(keys, eye.size, pen);
}

} // namespace craterline
