#pragma once

#include <vector>

#include "draw/sprites/sprite.hpp"

namespace craterline {

namespace solid {
struct Scene;
}

enum class DrawMode : std::uint8_t {
    normal, // a shadow is a sprite of shade, drawn normally
    additive,
    hallucination,
    warp,    // the sprite's shape, filled with the list's warp texture
    shimmer, // the sprite's shape, filled with what lies beside it
    fill,    // `area` in `color`, with no sprite
};

constexpr Pixel unchanged = 0xFFFFFFFF;

struct DrawItem {
    ScreenRect area; // nothing outside it is drawn
    const Sprite* sprite = nullptr;
    ScreenPoint corner;       // of the sprite's bounds
    Pixel color = unchanged;  // the player's, for masked pixels
    Pixel factor = unchanged; // multiplies each channel: how a cloaked unit fades and a remembered one dims
    DrawMode mode = DrawMode::normal;
    std::uint8_t amount = 0; // warp: how much is texture, of 255; shimmer: the widest displacement in pixels
    std::uint8_t phase = 0;  // moves the warp texture and the shimmer's ripple

    DrawItem moved(ScreenPoint by) const {
        return {area.moved(by), sprite, corner + by, color, factor, mode, amount, phase};
    }
};

inline DrawItem sprite_item(const Sprite& sprite, ScreenPoint anchor, Pixel color = unchanged) {
    const ScreenRect area = sprite.bounds().moved(anchor);
    return {.area = area, .sprite = &sprite, .corner = area.corner(), .color = color};
}

inline DrawItem fill_item(ScreenRect area, Pixel color) {
    return {.area = area, .color = color, .mode = DrawMode::fill};
}

// A smooth line with round ends, or with a radius the outline of a circle around `from`.
struct Stroke {
    ScreenPoint from, to;
    float radius = 0;
    float width = 1;
    Pixel color = white;
};

// The square cells that ground and fog are laid out on. They cover the whole target.
struct CellLayout {
    ScreenPoint corner; // of the first cell; at or before the target's own
    int side = 0;       // 0 when the list has no ground
    int columns = 0, rows = 0;
};

constexpr int largest_cell_side = 128;
constexpr unsigned full_light = 255;

// One picture, as plain data. It owns no pixels: what it points to stays put until it has been drawn.
// Drawn in this order: the solid scene or the ground, items, fog, strokes, overlays.
struct DrawList {
    const solid::Scene* solid = nullptr; // on the CPU it may be smaller than the target, and is then enlarged
    CellLayout cells;
    std::vector<const Pixel*> ground;   // for each cell, side * side pixels; null is black
    std::vector<Serial> ground_serials; // of those pixels
    // On the CPU, in place of those: all the ground, in the size of the target. The cells are stretched over it.
    ConstImageView backdrop;
    std::vector<DrawItem> items;
    std::vector<std::uint8_t> light; // at each corner of the cells; empty for no fog
    std::vector<Stroke> strokes;
    std::vector<DrawItem> overlays;
    ConstImageView warp_texture; // opaque, and repeats

    bool has_ground() const { return !ground.empty() || backdrop.pixels != nullptr; }
    void clear() {
        backdrop = {};
        solid = nullptr;
        cells = {};
        ground.clear();
        ground_serials.clear();
        items.clear();
        light.clear();
        strokes.clear();
        overlays.clear();
    }
};

} // namespace craterline
