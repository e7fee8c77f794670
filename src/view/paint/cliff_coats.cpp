#include "view/paint/coats.hpp"

namespace craterline::paint {
namespace {

// How the field changes from west to east and from north to south, for each cell, weighed together.
Lattice slant(const Job& job, const Shares& field, float eastward, float southward) {
    return lattice_of(job.tile, [&](CellPoint at) {
        const float east = field.nearest(at + CellPoint{1, 0}) - field.nearest(at - CellPoint{1, 0});
        const float south = field.nearest(at + CellPoint{0, 1}) - field.nearest(at - CellPoint{0, 1});
        return 1 + (east * eastward + south * southward) / std::sqrt(east * east + south * south + 200);
    });
}

} // namespace

RockCoat::RockCoat(const Job& job) : job_(job) {
    const Lattice rock = job.lattice(job.scenery.landscape.rock);
    if (most_of(rock) <= 0) { return; }
    crag_.emplace(job, Look::crag, Blend::Border::ragged);
    rock_.emplace(rock, job.spline);
}

void RockCoat::apply(Strip& strip, int y) const {
    if (!crag_) { return; }
    const int count = job_.side();
    const float edge = 1 + 14 * job_.sharpness();
    const Strip crag = crag_->row(y);
    const Row rock = rock_->row(y);
    Row opacity;
    Row foot;
    for (int x = 0; x < count; ++x) {
        const float above = rock[x] * (1 + 1.2F * (crag.relief[x] - strip.relief[x])) - 0.55F;
        opacity[x] = saturate(above * edge + 0.5F);
        foot[x] = 1 - 0.3F * saturate(above * 2.2F + 1.1F);
    }
    brighten(strip, foot, count);
    cover(strip, crag, opacity, count);
}

WallCoat::WallCoat(const Job& job) : job_(job) {
    const Landscape& landscape = job.scenery.landscape;
    Lattice inside = job.lattice(landscape.wall);
    if (most_of(inside) <= 0) { return; }
    Lattice inside_top = job.lattice(landscape.wall_top);
    for (Lattice* lattice : {&inside, &inside_top}) {
        for (float& value : *lattice) { value = (value - 0.45F) * (landscape.isometric ? 140.0F : 70.0F); }
    }
    parts_.emplace(Parts{Blend(job, Look::wall, Blend::Border::jointed), Blend(job, Look::roof, Blend::Border::jointed),
                         Spread(inside, job.spline), Spread(inside_top, job.spline),
                         Spread(slant(job, landscape.wall, 0.45F, 0), job.spline),
                         Spread(slant(job, landscape.wall_top, 0.3F, 0.12F), job.spline)});
}

void WallCoat::apply(Strip& strip, int y) const {
    if (!parts_) { return; }
    const int count = job_.side();
    const float sharpness = job_.sharpness();
    const Color coping = job_.scenery.palette[Look::wall].colors[1];
    const Row inside = parts_->inside.row(y);
    const Row on_top = parts_->inside_top.row(y);
    Row light = parts_->face_light.row(y);
    Row opacity;
    Row foot;
    for (int x = 0; x < count; ++x) {
        opacity[x] = saturate(inside[x] * sharpness + 0.5F);
        foot[x] = 1 - 0.4F * saturate(1 + inside[x] / 16);
        const float plinth = saturate((10 - inside[x]) * sharpness + 0.5F);
        const float under_coping = saturate(1 + on_top[x] / 12);
        light[x] *= (0.62F + 0.3F * saturate(inside[x] / 60) - 0.15F * plinth) * (1 - 0.4F * under_coping);
    }
    brighten(strip, foot, count);
    Strip face = parts_->face.row(y);
    brighten(face, light, count);
    cover(strip, face, opacity, count);

    Strip roof = parts_->roof.row(y);
    const Row edge_light = parts_->edge_light.row(y);
    for (int x = 0; x < count; ++x) {
        opacity[x] = saturate(on_top[x] * sharpness + 0.5F);
        const float rim = saturate((15 - on_top[x]) * sharpness + 0.5F);
        const float bevel = saturate((4 - on_top[x]) * sharpness + 0.5F);
        const float sunk = 1 - 0.5F * saturate((28 - on_top[x]) / 13);
        const float stone =
            mix(0.92F, 1.15F * edge_light[x], bevel) * (0.75F + 0.4F * face.relief[x] * (1 - bevel) + 0.2F * bevel);
        roof.red[x] = mix(roof.red[x] * sunk, coping.red * stone, rim);
        roof.green[x] = mix(roof.green[x] * sunk, coping.green * stone, rim);
        roof.blue[x] = mix(roof.blue[x] * sunk, coping.blue * stone, rim);
    }
    cover(strip, roof, opacity, count);
}

} // namespace craterline::paint
