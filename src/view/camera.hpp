#pragma once

#include <array>
#include <optional>

#include "base/coordinates.hpp"

namespace craterline {

// One of the levels that art is cached at. A tile is a whole number of pixels at each, so no seam can open.
class Zoom {
public:
    static constexpr std::array<int, 10> tile_sides{1, 2, 4, 8, 16, 32, 48, 64, 96, 128};

    Zoom() = default;
    static Zoom at_level(int level) { return Zoom(std::clamp(level, 0, static_cast<int>(tile_sides.size()) - 1)); }
    static std::optional<Zoom> from_factor(double factor);
    // The least that is at least `factor`, or else the greatest.
    static Zoom at_least(double factor);
    // The greatest that is at most `factor`, or else the least.
    static Zoom at_most(double factor);

    // The greatest at which a map fits in a window, or else the least.
    static Zoom to_fit(Size tiles, Size window);

    // For a whole map that fills a picture. It may lie between levels, and then has the ground of the next.
    static Zoom exactly(double factor);

    bool is_a_level() const { return factor_ * tile_side == tile_pixels(); }
    int level() const { return level_; }
    int tile_pixels() const { return tile_sides[level_]; }
    // Screen pixels per map pixel.
    double factor() const { return factor_; }

    friend bool operator==(Zoom, Zoom) = default;

private:
    explicit Zoom(int level) : level_(level), factor_(static_cast<double>(tile_pixels()) / tile_side) {}

    int level_ = 5;
    double factor_ = 1;
};

struct Camera {
    Zoom zoom;
    ScreenPoint scroll; // of the picture's top-left corner from the map's
    Size size;

    static Camera centred_on(MapPosition centre, Zoom zoom, Size size);
    static Camera whole_map(Size tiles, Zoom zoom);

    ScreenPoint to_screen(MapPosition at) const {
        return ScreenPoint{round_to_int(at.x * zoom.factor()), round_to_int(at.y * zoom.factor())} - scroll;
    }
    MapPosition to_map(ScreenPoint at) const;
    MapPosition centre() const { return to_map({size.width / 2, size.height / 2}); }
    MapRect area() const;
    // Every tile that shows, those off the map included.
    TileRect tiles() const;

    // A part of the picture as a picture of its own, with the same pixels.
    Camera part(ScreenRect area) const { return {zoom, scroll + area.corner(), area.size()}; }
    // Moved as little as it takes to show nothing beyond the map; centred where the map is the smaller.
    Camera kept_on(Size map_tiles) const;

    friend bool operator==(const Camera&, const Camera&) = default;
};

} // namespace craterline
