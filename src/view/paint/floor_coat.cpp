#include "view/paint/coats.hpp"

namespace craterline::paint {
namespace {

Blend::Claim soil_claim(const Job& job, const Neighbourhood& near, Look look) {
    Blend::Claim claim{look, near.share_of(look, job.scenery.landscape.isometric ? Size{8, 8} : Size{6, 6})};
    const Lattice push = job.scenery.fine.around(job.tile, index_of(look));
    for (std::size_t i = 0; i < push.size(); ++i) { claim.weight[i] *= (1 + 0.4F * push[i]) * (1 + 0.4F * push[i]); }
    return claim;
}

} // namespace

FloorCoat::FloorCoat(const Job& job) : job_(job) {
    const bool isometric = job.scenery.landscape.isometric;
    const Neighbourhood near(job.scenery.landscape.ground, job.tile);
    std::vector<Blend::Claim> soils;
    std::vector<Blend::Claim> pavings;
    Lattice paved{};
    for (std::size_t index = 0; index < index_of(Look::water); ++index) {
        const auto look = static_cast<Look>(index);
        if (!near.has(look)) { continue; }
        if (is_soil(look)) {
            soils.push_back(soil_claim(job, near, look));
            continue;
        }
        pavings.push_back({look, near.share_of(look, isometric ? Size{8, 4} : Size{1, 1})});
        for (std::size_t i = 0; i < paved.size(); ++i) { paved[i] += pavings.back().weight[i]; }
    }
    if (most_of(paved) > 0) { paving_.emplace(job, pavings, Blend::Border::jointed); }
    if (std::ranges::min(paved) > 0.999F) { return; }
    soil_.emplace(job, soils, Blend::Border::ragged);
    if (!paving_) { return; }
    for (float& value : paved) { value = (value - 0.5F) * (isometric ? 140.0F : 44.0F); }
    inside_paving_.emplace(paved, job.spline);
}

Strip FloorCoat::row(int y) const {
    Strip strip = (soil_ ? soil_ : paving_)->row(y);
    if (!inside_paving_) { return strip; }
    const int count = job_.side();
    const float sharpness = job_.sharpness();
    const Row inside = inside_paving_->row(y);
    Row opacity;
    Row kerb;
    for (int x = 0; x < count; ++x) {
        const float in = inside[x] + 3 * (0.5F - strip.relief[x]);
        opacity[x] = saturate(in * sharpness + 0.5F);
        const float gutter = saturate(1 + in / 7) * (1 - opacity[x]);
        const float stone = saturate((6 - in) * sharpness + 0.5F) * opacity[x];
        const float joint = saturate(1 - std::abs(in - 7) * 0.7F) * sharpness;
        kerb[x] = 1 - 0.38F * gutter + 0.14F * stone - 0.35F * joint;
    }
    cover(strip, paving_->row(y), opacity, count);
    brighten(strip, kerb, count);
    return strip;
}

RampCoat::RampCoat(const Job& job) : job_(job) {
    constexpr float tread_rise = 5.2F; // map pixels; no level's height is near a multiple of it
    const Landscape& landscape = job.scenery.landscape;
    const Lattice ramp = job.lattice(landscape.ramp);
    if (most_of(ramp) <= 0) { return; }
    ramp_.emplace(ramp, job.spline);
    treads_.emplace(lattice_of(job.tile,
                               [&](CellPoint at) {
                                   return 8.5F + landscape.heights.nearest(at) / (height_steps_per_pixel * tread_rise);
                               }),
                    job.spline);
}

void RampCoat::apply(Strip& strip, int y) const {
    if (!ramp_) { return; }
    const int count = job_.side();
    const float contrast = saturate(count / 24.0F - 0.2F); // treads finer than a pixel would shimmer
    const Row ramp = ramp_->row(y);
    Row light = treads_->row(y);
    for (int x = 0; x < count; ++x) {
        const float tread = light[x] + 0.16F * strip.relief[x];
        const float up = tread - static_cast<float>(static_cast<int>(tread));
        const float riser = saturate(up * 5) * saturate((0.36F - up) * 14);
        const float nosing = saturate((up - 0.3F) * 14) * saturate((0.8F - up) * 2.2F);
        light[x] = 1 + saturate(ramp[x] * 3 - 1) * (0.06F + contrast * (0.22F * nosing - 0.36F * riser));
    }
    brighten(strip, light, count);
}

} // namespace craterline::paint
