#pragma once

#include "base/coordinates.hpp"
#include "base/math/transforms.hpp"

// World space is in map pixels: x east, y south and z up.
namespace craterline::solid {

// A pinhole camera. Depth is measured along `ahead`.
struct Lens {
    static constexpr float nearest = 1;

    // In degrees: clockwise from north, and above the horizon.
    static Lens at(vec3 eye, float heading, float pitch, float focal_length, Size size) {
        const vec2 level(std::sin(heading * pi / 180), -std::cos(heading * pi / 180));
        const float rise = std::sin(pitch * pi / 180);
        const float run = std::cos(pitch * pi / 180);
        return {eye,
                {-level.y, level.x, 0},
                {level.x * rise, level.y * rise, -run},
                {level.x * run, level.y * run, rise},
                focal_length,
                size};
    }

    vec2 middle() const { return vec2(size.width, size.height) / 2.0F; }
    float depth_of(vec3 place) const { return dot(place - eye, ahead); }
    // Of a place that is ahead.
    vec2 to_screen(vec3 place) const {
        return middle() + vec2(dot(place - eye, right), dot(place - eye, down)) * (focal_length / depth_of(place));
    }
    // From the eye to what a place on the screen shows at a depth of 1.
    vec3 ray_at(vec2 screen) const {
        const vec2 slant = (screen - middle()) / focal_length;
        return ahead + right * slant.x + down * slant.y;
    }
    // To a place on the screen times its depth, and that depth.
    mat4 projection() const {
        const mat3 rows(right * focal_length + ahead * middle().x, down * focal_length + ahead * middle().y, ahead);
        return mat4(transpose(rows)) * translation(-eye);
    }

    vec3 eye{0}, right{0}, down{0}, ahead{0};
    float focal_length = 1; // screen pixels
    Size size;
};

// All that shows in an area of the screen.
class Frustum {
public:
    Frustum(const Lens& lens, ScreenRect area) : eye_(lens.eye) {
        const std::array corners{vec2(area.left, area.top), vec2(area.right, area.top), vec2(area.right, area.bottom),
                                 vec2(area.left, area.bottom)};
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const vec2 side = corners[(i + 1) % corners.size()] - corners[i];
            inwards_[i] = normalize(cross(lens.right * side.x + lens.down * side.y, lens.ray_at(corners[i])));
        }
        inwards_.back() = lens.ahead;
    }

    // These may err towards true.
    bool touches(vec3 centre, float radius) const {
        return std::ranges::all_of(inwards_, [&](vec3 normal) { return dot(centre - eye_, normal) > -radius; });
    }
    bool touches(const Bounds& box) const {
        return std::ranges::all_of(inwards_, [&](vec3 normal) {
            return dot(box.centre() - eye_, normal) > -0.5F * dot(box.size(), abs(normal));
        });
    }

private:
    vec3 eye_;
    std::array<vec3, 5> inwards_{};
};

} // namespace craterline::solid
