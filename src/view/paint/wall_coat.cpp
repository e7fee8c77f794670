#include "view/paint/coats.hpp"

namespace craterline::paint {

WallCoat::WallCoat(const Job& job) : job_(job) {
    const CellGrid<std::uint8_t>& faces = job.scenery.landscape.wall_faces;
    if (faces.empty()) { return; }
    bool any_face = false;
    for (int half = 0; half < 2; ++half) {
        Face face;
        for (int row = -tallest_wall_face - 2; row < cells_per_tile; ++row) {
            const int column = is_diamond(half, row) ? half : half + 1;
            if (const int cells = faces.nearest(diamond_centre(job.tile, column, row)); cells > 0) {
                face = {column * diamond_half_width, (row + 1) * diamond_half_height, cells * diamond_half_height,
                        column > half};
            }
            if (row < 0) { continue; }
            faces_[row][half] = face;
            any_face = any_face || face.height > 0;
        }
    }
    const Diamonds top(job.tile, job.side(), [&](CellPoint at) { return faces.nearest(at) > 0; });
    if (any_face || top.any_inside()) { parts_.emplace(Parts{Slabs(job, Look::wall), Slabs(job, Look::roof), top}); }
}

void WallCoat::paint_faces(Strip& strip, int y) const {
    const int count = job_.side();
    const float sharpness = job_.sharpness();
    const float step = 1 / sharpness;
    Row opacity;
    Row light;
    Row foot;
    for (int half = 0; half < 2; ++half) {
        const Face face = faces_[y * cells_per_tile / count][half];
        const float sun = face.looks_west ? 1.12F : 0.62F;
        for (int x = half * count / 2; x < (half + 1) * count / 2; ++x) {
            const float below_top = (y + 0.5F) * step - face.tip_y + 0.5F * std::abs((x + 0.5F) * step - face.tip_x);
            const float above_foot = face.height - below_top;
            const float begun = saturate(below_top * sharpness + 1.5F);
            opacity[x] = saturate(above_foot * sharpness + 0.5F) * begun;
            foot[x] = 1 - 0.45F * saturate(1 + above_foot / 20) * begun;
            const float under_cornice = saturate((below_top - 7) * sharpness + 0.5F) * saturate((22 - below_top) / 14);
            const float course =
                saturate(1.5F - std::abs(below_top - 48) * 0.6F) + saturate(1.5F - std::abs(below_top - 104) * 0.6F);
            const float plinth = saturate(1.5F - std::abs(above_foot - 10) * 0.6F);
            light[x] = sun * (0.68F + 0.32F * saturate(above_foot / 70)) *
                       (1 - 0.55F * under_cornice + sharpness * (0.3F * plinth - 0.45F * course));
        }
    }
    brighten(strip, foot, count);
    Strip face = parts_->face.row(y);
    brighten(face, light, count);
    cover(strip, face, opacity, count);
}

void WallCoat::apply(Strip& strip, int y) const {
    if (!parts_) { return; }
    if (!parts_->top.any_outside()) {
        strip = parts_->roof.row(y);
        return;
    }
    paint_faces(strip, y);
    if (!parts_->top.any_inside()) { return; }

    const int count = job_.side();
    const float sharpness = job_.sharpness();
    const Color coping = job_.scenery.palette[Look::wall].colors[1];
    const Row inside = parts_->top.row(y);
    Strip roof = parts_->roof.row(y);
    Row opacity;
    Row contact;
    for (int x = 0; x < count; ++x) {
        opacity[x] = saturate(inside[x] * sharpness + 0.5F);
        contact[x] = 1 - 0.3F * saturate(1 + inside[x] / 8);
        const float rim = saturate((13 - inside[x]) * sharpness + 0.5F);
        const float bevel = saturate((3 - inside[x]) * sharpness + 0.5F);
        const float sunk = 1 - 0.5F * saturate((27 - inside[x]) / 14);
        // The coping borrows the joints and stains of the roof.
        const float stone = rim * (0.52F + roof.green[x] / 300 + 0.2F * bevel);
        roof.red[x] = roof.red[x] * sunk * (1 - rim) + coping.red * stone;
        roof.green[x] = roof.green[x] * sunk * (1 - rim) + coping.green * stone;
        roof.blue[x] = roof.blue[x] * sunk * (1 - rim) + coping.blue * stone;
    }
    brighten(strip, contact, count);
    cover(strip, roof, opacity, count);
}

} // namespace craterline::paint
