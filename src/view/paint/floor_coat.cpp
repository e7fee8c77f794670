#include "view/paint/coats.hpp"

namespace craterline::paint {
namespace {

std::vector<Blend::Claim> soil_claims(const Job& job, const Neighbourhood& near) {
    std::vector<Blend::Claim> claims;
    for (auto look = Look::dirt; is_soil(look); look = static_cast<Look>(index_of(look) + 1)) {
        if (!near.has(look)) { continue; }
        Lattice weight = near.share_of(look, job.scenery.landscape.isometric ? Size{8, 8} : Size{6, 6});
        const Lattice push = job.scenery.fine.around(job.tile, index_of(look));
        for (std::size_t i = 0; i < push.size(); ++i) {
            // Levelling the weights widens the belt in which relief decides.
            weight[i] = weight[i] / (weight[i] + 0.35F) * (1 + 0.38F * push[i]);
        }
        claims.push_back({look, weight});
    }
    return claims;
}

std::variant<Blend, Slabs> surface_of(const Job& job, Look paving) {
    if (job.scenery.palette[paving].pattern == Look::road) { return Blend(job, paving); }
    return Slabs(job, paving);
}

template <class Either>
auto row_of(const Either& either, int y) {
    return std::visit([y](const auto& rows) { return rows.row(y); }, either);
}

// Whether the paving, with those laid over it, has about half of the cells around a diamond's centre.
bool paves(const CellGrid<Look>& ground, CellPoint centre, Look paving) {
    int count = 0;
    for_each_point(Rect<Cells>{-4, -2, 4, 2}.moved(centre),
                   [&](CellPoint at) { count += ground.nearest(at) >= paving ? 1 : 0; });
    return count >= 14;
}

} // namespace

FloorCoat::FloorCoat(const Job& job) : job_(job) {
    const Neighbourhood near(job.scenery.landscape.ground, job.tile);
    for (auto look = Look::bridge; is_paving(look) && !base_; look = static_cast<Look>(index_of(look) - 1)) {
        if (near.has(look)) { add_paving(near, look); }
    }
    if (!base_) { base_ = Blend(job, soil_claims(job, near)); }
}

void FloorCoat::add_paving(const Neighbourhood& near, Look look) {
    const Landscape& landscape = job_.scenery.landscape;
    if (!near.has_any_before(look)) {
        base_ = surface_of(job_, look);
    } else if (landscape.isometric) {
        const Diamonds outline(job_.tile, job_.side(), [&](CellPoint at) { return paves(landscape.ground, at, look); });
        if (outline.any_inside()) { pavings_.push_back({surface_of(job_, look), outline}); }
    } else {
        const Lattice inside =
            lattice_of(job_.tile, [&](CellPoint at) { return landscape.ground.nearest(at) >= look ? 22.0F : -22.0F; });
        if (most_of(inside) > 0) { pavings_.push_back({surface_of(job_, look), Spread(inside, job_.spline)}); }
    }
}

void FloorCoat::lay(const Paving& paving, Strip& strip, int y) const {
    const int count = job_.side();
    // Softer than this, the outline's limited reach would never give full cover.
    const float sharpness = std::max(job_.sharpness(), 1 / 24.0F);
    const Row inside = row_of(paving.outline, y);
    Row opacity;
    Row kerb;
    for (int x = 0; x < count; ++x) {
        const float in = inside[x] + 2 * (0.5F - strip.relief[x]);
        opacity[x] = saturate(in * sharpness + 0.5F);
        const float gutter = saturate(1 + in / 8) * (1 - opacity[x]);
        const float stone = saturate((6 - in) * sharpness + 0.5F) * opacity[x];
        const float joint = saturate(1 - std::abs(in - 7) * 0.7F) * sharpness;
        kerb[x] = 1 - 0.4F * gutter + 0.2F * stone - 0.35F * joint;
    }
    cover(strip, row_of(paving.surface, y), opacity, count);
    brighten(strip, kerb, count);
}

Strip FloorCoat::row(int y) const {
    Strip strip = row_of(*base_, y);
    std::for_each(pavings_.rbegin(), pavings_.rend(), [&](const Paving& paving) { lay(paving, strip, y); });
    return strip;
}

RampCoat::RampCoat(const Job& job) : job_(job) {
    constexpr float tread_rise = level_height / 6; // so that level ground lies in the middle of a tread
    const Landscape& landscape = job.scenery.landscape;
    const Lattice ramp = job.lattice(landscape.ramp);
    if (most_of(ramp) <= 0) { return; }
    ramp_.emplace(ramp, job.spline);
    treads_.emplace(lattice_of(job.tile,
                               [&](CellPoint at) {
                                   return 8.8F + landscape.heights.nearest(at) / (height_steps_per_pixel * tread_rise);
                               }),
                    job.spline);
}

void RampCoat::apply(Strip& strip, int y) const {
    if (!ramp_) { return; }
    const int count = job_.side();
    const float contrast = saturate(count / 16.0F - 0.25F); // treads finer than a pixel would shimmer
    const Row ramp = ramp_->row(y);
    Row light = treads_->row(y);
    for (int x = 0; x < count; ++x) {
        const float tread = light[x] + 0.16F * strip.relief[x];
        const float up = tread - static_cast<float>(static_cast<int>(tread));
        const float riser = saturate(up * 5) * saturate((0.36F - up) * 14);
        const float nosing = saturate((up - 0.3F) * 14) * saturate((0.8F - up) * 2.2F);
        light[x] = 1 + saturate(ramp[x] * 3 - 1) * (0.07F + contrast * (0.24F * nosing - 0.42F * riser));
    }
    brighten(strip, light, count);
}

} // namespace craterline::paint
