#include "view/top_down/glyphs.hpp"

#include <bit>

namespace craterline {
namespace {

constexpr double widest_zoom_for_glyphs = 0.25; // where a soldier's art is five pixels tall
constexpr double least_map_for_glyphs = 256; // screen pixels; a smaller is an observation, whose art tells types apart
constexpr Pixel resource_glyph_color = opaque(0x8CD8D0);
constexpr float death_mark_ticks = 72;

double side_on_screen(const Terrain& terrain, Zoom zoom) {
    return std::max(terrain.pixels().width, terrain.pixels().height) * zoom.factor();
}

std::pair<Glyph::Shape, int> shape_and_layer_of(const SeenUnit& unit) {
    using enum Glyph::Shape;
    const UnitTraits& type = *unit.type;
    if (unit.presence == Presence::dying) { return {cross, 1}; }
    if (type.resource && unit.owner == neutral) { return {hexagon, 0}; }
    if (type.building) { return {square, 0}; }
    if (type.worker || type.auxiliary || type.spell) { return {disc, 1}; }
    return unit.flying ? std::pair(triangle, 3) : std::pair(diamond, 2);
}

} // namespace

// The least width goes by the map's on the screen, so that a small observation is not all glyph.
Glyphs::Glyphs(const Snapshot& seen, Zoom zoom, Style style)
    : players_(seen.players),
      zoom_(zoom.factor()),
      least_width_(std::clamp(side_on_screen(*seen.terrain, zoom) / 75, 3.0, 10.0)),
      is_all_symbols_(style == Style::symbols),
      show_(is_all_symbols_ ||
            (zoom_ <= widest_zoom_for_glyphs && side_on_screen(*seen.terrain, zoom) >= least_map_for_glyphs)) {}

int Glyphs::width_of(const SeenUnit& unit) const {
    constexpr double widest = 256;
    const UnitTraits& type = *unit.type;
    const double side =
        type.spell ? std::max(type.size.width, type.size.height) : std::min(type.size.width, type.size.height);
    const double share = type.building && !is_all_symbols_ ? 0.5 : 0.8;
    const bool is_lesser = type.worker || type.auxiliary || unit.owner == neutral;
    const double own = side * unit.scale * zoom_ * (type.auxiliary ? share / 2 : share);
    return round_to_int(std::clamp(own, std::max(least_width_ * (is_lesser ? 0.6 : 1), 2.0), widest));
}

std::optional<Glyphs::Worn> Glyphs::of(const SeenUnit& unit) const {
    const bool is_dying = unit.presence == Presence::dying;
    if ((!is_all_symbols_ && !is_a_piece(unit)) || (is_dying && unit.action_age >= death_mark_ticks)) {
        return std::nullopt;
    }
    const auto [shape, layer] = shape_and_layer_of(unit);
    const bool is_hollow =
        unit.hallucination || unit.progress < 1 || unit.presence == Presence::undetected || unit.type->spell;
    const bool is_second = unit.owner != neutral && std::popcount(players_ & (mask_of(unit.owner) - 1)) % 2 == 1;
    const Pixel color = is_all_symbols_ ? unit.color : legible(unit.color);
    const float opacity =
        is_dying ? 1 - unit.action_age / death_mark_ticks : 1 - 0.45F * std::max(unit.cloak, unit.burrow);
    return Worn{{shape, width_of(unit), is_hollow, is_second && !is_dying},
                shape == Glyph::Shape::hexagon ? resource_glyph_color : color,
                static_cast<unsigned>(round_to_int(255 * opacity)),
                layer};
}

} // namespace craterline
