#pragma once

#include <functional>
#include <vector>

#include "base/image.hpp"
#include "base/workers.hpp"
#include "draw/perspective/billboard_image.hpp"

namespace craterline {

// A picture from eye level, as plain data: a height field under a sky, and flat pictures that stand on it. Lengths are
// map pixels, and depth is measured along the way that the eye faces. It owns no pixels.

// Looking up or down moves the horizon, so that upright things stay upright and each column is one ray.
struct Projection {
    MapPosition eye;
    float height = 0;
    MapPosition ahead; // one long
    Size size;
    float focal_length = 1; // screen pixels
    float horizon = 0;      // its row

    MapPosition right() const { return {-ahead.y, ahead.x}; }
    float depth_of(MapPosition at) const { return (at.x - eye.x) * ahead.x + (at.y - eye.y) * ahead.y; }
    float side_of(MapPosition at) const { return (at.y - eye.y) * ahead.x - (at.x - eye.x) * ahead.y; }
    float middle() const { return static_cast<float>(size.width) / 2; }
    float column_of(MapPosition at) const { return middle() + side_of(at) * focal_length / depth_of(at); }
    float row_of(float above_zero, float depth) const { return horizon + (height - above_zero) * focal_length / depth; }
    // What a column shows at a depth of 1, from the eye.
    MapPosition ray_of(float column) const { return ahead + right() * ((column - middle()) / focal_length); }
};

constexpr int node_spacing = 4;
using HeightNodes = BasicImageView<const float>;

// Part of the ground, seen from above.
struct ClipmapLevel {
    ConstImageView texels;
    MapPosition corner;
    float density = 1; // texels to a map pixel
};

// The ground is drawn from one depth to the next, nearest first.
struct Slice {
    float depth = 0;
    int sheet = 0;
    int coarser = 0; // how much comes from the next sheet, of 256
    float haze = 0;  // from 0 to 1
};

// The sky goes once round, clockwise from north, and its last column repeats its first.
struct Sky {
    ConstImageView panorama;
    float horizon = 0;        // its row
    float rows_per_slope = 1; // for a rise of one in one
    Pixel haze = black;
};

struct Billboard {
    static constexpr float longest_step = 0.99F;

    ScreenRect area; // nothing outside it is drawn
    const BillboardImage* image = nullptr;
    // The texel at the centre of screen pixel x, y is `across + x * step_across`, `down + y * step_down`. No step is
    // longer than `longest_step`.
    float across = 0, step_across = 0;
    float down = 0, step_down = longest_step;
    int slice = 0;           // the ground up to there hides it
    unsigned keep = 256;     // of each texel, of 256
    Pixel overlay_color = 0; // added in the texels' shape; no channel is more than `keep` leaves room for
    int ripple = -1;         // from 0 up, the veil comes in bands that move with it
};

struct Perspective {
    Projection projection;
    Size map;
    HeightNodes heights; // every one that a slice crosses, and its neighbours
    std::vector<ClipmapLevel> sheets;
    std::vector<Slice> slices;
    Sky sky;
    std::vector<Billboard> billboards; // farthest first
};

// `target` has the projection's size. The pixels depend on neither the threads nor the instruction set.
void draw_perspective(const Perspective& view, ImageView target, Workers& workers);

} // namespace craterline
