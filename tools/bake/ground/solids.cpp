#include "solids.hpp"

#include <optional>

namespace craterline::ground {
namespace {

constexpr vec3 to_camera{0, 0.629F, 0.777F}; // 51 degrees above the ground
// A little west of the ground's own sun, or every face that the camera sees would be in flat shade.
constexpr vec3 to_sun{-0.75F, -0.04F, 0.66F};
constexpr vec3 to_sun_for_shadows{-0.50F, -0.40F, 0.768F};

struct Hit {
    const Solid* solid = nullptr;
    const Solid::Face* face = nullptr;
    float along = 0;
};

// Where a line leaves the solid when followed along `way`.
std::optional<Hit> exit_from(const Solid& solid, vec3 from, vec3 way) {
    const vec3 start = from - solid.centre;
    const float nearest = dot(start, way);
    if (dot(start, start) - nearest * nearest > solid.radius * solid.radius) { return std::nullopt; }
    float enters = -1e9F;
    Hit hit{&solid, nullptr, 1e9F};
    for (const Solid::Face& face : solid.faces) {
        const float speed = dot(face.normal, way);
        const float along = (face.distance - dot(face.normal, start)) / (std::abs(speed) < 1e-5F ? 1e-5F : speed);
        if (speed <= -1e-5F) {
            enters = std::max(enters, along);
        } else if (along < hit.along) {
            hit = {&solid, &face, along};
        }
    }
    return enters < hit.along && hit.along > 0 ? std::optional(hit) : std::nullopt;
}

std::optional<Hit> last_exit(const std::vector<Solid>& solids, vec3 from, vec3 way) {
    std::optional<Hit> last;
    for (const Solid& solid : solids) {
        const auto hit = exit_from(solid, from, way);
        if (hit && (!last || hit->along > last->along)) { last = hit; }
    }
    return last;
}

// The share of a few rays, scattered about `way`, that reach the sky.
float clear_share(const std::vector<Solid>& solids, vec3 from, vec3 way, float scatter) {
    float clear = 0;
    for (const vec3 aside : {vec3{1, 0.2F, 0}, {-1, -0.2F, 0}, {0.2F, -1, 0.2F}, {-0.2F, 1, -0.2F}}) {
        if (!last_exit(solids, from, unit(way + aside * scatter))) { clear += 0.25F; }
    }
    return clear;
}

float solid_noise(vec3 at, int waves, int octaves, std::uint32_t seed) {
    return fractal_noise({at.x + 0.4F * at.z, at.y - 0.9F * at.z}, waves, octaves, seed);
}

// Texels from the point to the nearest other face of its solid.
float from_corner(const Hit& hit, vec3 at) {
    float nearest = 1e9F;
    for (const Solid::Face& face : hit.solid->faces) {
        if (&face != hit.face) {
            nearest = std::min(nearest, face.distance - dot(face.normal, at - hit.solid->centre));
        }
    }
    return nearest;
}

Pigment shade(const std::vector<Solid>& solids, const Hit& hit, vec3 at, Finish finish, std::uint32_t seed) {
    vec3 normal = hit.face->normal;
    Pigment pigment = hit.solid->pigment * (1 + 0.2F * solid_noise(at, 24, 4, seed));
    if (finish == Finish::rock) {
        const float upright = 1 - normal.z * normal.z;
        const float strata = tiling_noise({at.x + at.y, at.z + 0.15F * at.x}, 9, 44, seed + 1) * upright;
        const float fissure = smoothstep(0.09F, 0, std::abs(solid_noise(at, 11, 3, seed + 5)));
        normal = unit(normal + vec3{solid_noise(at, 30, 3, seed + 2), solid_noise(at, 30, 3, seed + 3), strata} * 0.5F);
        const float growth =
            smoothstep(0.6F, 0.92F, normal.z) * smoothstep(-0.45F, 0.1F, solid_noise(at, 14, 4, seed + 4));
        pigment = mix(pigment * (1 + 0.2F * strata - 0.3F * fissure + 0.1F * solid_noise(at, 110, 2, seed + 7)),
                      accent * (1 + 0.25F * solid_noise(at, 70, 2, seed + 6) - 0.25F * fissure), 0.85F * growth);
    } else {
        const float seam = smoothstep(1, 0.3F, off_multiple(at.z, 15)) * (1 - normal.z);
        pigment =
            mix(pigment, tone(0), 0.6F * smoothstep(0.1F, 0.7F, solid_noise(at, 16, 4, seed + 1))) * (1 - 0.35F * seam);
    }
    const vec3 outside = at + hit.face->normal * 0.6F;
    const float sun = saturate(dot(normal, to_sun)) * clear_share(solids, outside, to_sun, 0.07F);
    const float sky = (0.76F + 0.24F * normal.z - 0.16F * normal.x) *
                      mix(0.4F, 1, clear_share(solids, outside, hit.face->normal + vec3{0, 0, 0.7F}, 0.9F));
    const float worn = 1 + 0.22F * smoothstep(1.2F, 0, from_corner(hit, at));
    return pigment * ((0.68F * sky + 0.66F * sun) * worn * mix(0.6F, 1, smoothstep(0, 22, at.z)));
}

LitTexel sample(const std::vector<Solid>& solids, vec2 on_page, Finish finish, std::uint32_t seed) {
    // Jogging the ray roughens what would be ruler-straight edges.
    const vec2 jogged = finish == Finish::rock ? domain_warped(on_page, 14, 4.5F, seed) : on_page;
    const vec3 ground{jogged.x, jogged.y / to_camera.z, 0};
    if (const auto hit = last_exit(solids, ground, to_camera)) {
        return {shade(solids, *hit, ground + to_camera * hit->along, finish, seed), 1};
    }
    const float sun = clear_share(solids, ground, to_sun_for_shadows, 0.1F);
    const float sky = clear_share(solids, ground, {0, 0, 1}, 0.9F);
    return {{}, 1 - mix(0.58F, 1, sun) * mix(0.55F, 1, sky)};
}

} // namespace

void draw_solids(const std::vector<Solid>& solids, Finish finish, float drop, MaterialImage& sheet, int slot) {
    const int side = sheet.size().height;
    const vec2 origin{side / 2.0F, side / 2.0F + drop};
    for_each_point(TexelRect::of({side, side}), [&](TexelPoint at) {
        const LitTexel a = sample(solids, centre_of(at) - origin + vec2{0.25F, 0.25F}, finish, slot * 8);
        // Rock is rough enough to hide its steps, and soft shadows have none.
        const bool smoothed = finish == Finish::steel && a.relief > 0;
        const LitTexel b = smoothed ? sample(solids, centre_of(at) - origin - vec2{0.25F, 0.25F}, finish, slot * 8) : a;
        // A long shadow fades out in a curve, or it would show the slot's corner.
        const float from_middle = length(centre_of(at) * (2.0F / side) - vec2{1, 1});
        const float shadow = a.relief < 1 ? smoothstep(1.08F, 0.72F, from_middle) : 1;
        const float share = 0.5F * shadow * smoothstep(0, 10, std::min({at.x, at.y, side - 1 - at.x, side - 1 - at.y}));
        sheet[at + TexelPoint{slot * side, 0}] = {(a.pigment + b.pigment) * share, (a.relief + b.relief) * share};
    });
}

} // namespace craterline::ground
