#include "view/terrain/layers/layers.hpp"

namespace craterline::paint {
namespace {

// Whether any wall's top lies among the diamonds that can show on the tile or hang a face over it.
bool is_near_wall(const CellGrid<std::uint8_t>& faces, TilePoint tile) {
    unsigned any = 0;
    for (int column = -1; column <= 3; ++column) {
        const int first = -tallest_wall_face - 4;
        for (int row = first + (is_diamond(column, first) ? 0 : 1); row <= cells_per_tile + 2; row += 2) {
            any |= faces.nearest(diamond_centre(tile, column, row));
        }
    }
    return any != 0;
}

} // namespace

WallLayer::WallLayer(const TileJob& job) : job_(job) {
    const CellGrid<std::uint8_t>& faces = job.map.landscape.wall_faces;
    if (faces.empty() || !is_near_wall(faces, job.tile)) { return; }
    bool any_face = false;
    const auto cells_below = [&](int column, int row) { return faces.nearest(diamond_centre(job.tile, column, row)); };
    for (int column = 0; column < 3; ++column) {
        Face face;
        for (int row = -tallest_wall_face - 3; row < cells_per_tile; ++row) {
            if (is_diamond(column, row) && cells_below(column, row) > 0 && cells_below(column, row + 2) == 0) {
                face = {Crossing::between(column, row + 1, cells_below(column - 1, row + 1) > 0,
                                          cells_below(column + 1, row + 1) > 0),
                        cells_below(column, row) * diamond_half_height};
            }
            if (row < 0) { continue; }
            faces_[row][column] = face;
            any_face = any_face || face.top.y + face.height + 2 * diamond_half_height > row * diamond_half_height;
        }
    }
    const Diamonds top(job.tile, job.side(), [&](CellPoint at) { return faces.nearest(at) > 0; });
    if (any_face || top.any_inside()) {
        parts_.emplace(Parts{Slabs(job, Material::wall), Slabs(job, Material::roof), top});
    }
}

CRATERLINE_ALSO_FOR_AVX2 void WallLayer::paint_faces(Scanline& strip, int y) const {
    const int count = job_.side();
    const float sharpness = job_.sharpness();
    const float step = 1 / sharpness;
    Row opacity;
    Row light;
    Row foot;
    const int run = count / cells_per_tile;
    for (int cell = 0; cell < cells_per_tile; ++cell) {
        const Face face = faces_[y / run][diamond_column(cell)];
        const float sun = 0.87F + 0.5F * face.top.slope;
        for (int x = cell * run; x < (cell + 1) * run; ++x) {
            const float below_top = (y + 0.5F) * step - face.top.y_at((x + 0.5F) * step);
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
    Scanline face = parts_->face.row(y);
    brighten(face, light, count);
    cover(strip, face, opacity, count);
}

CRATERLINE_ALSO_FOR_AVX2 void WallLayer::apply(Scanline& strip, int y) const {
    if (!parts_) { return; }
    if (!parts_->top.any_outside()) {
        strip = parts_->roof.row(y);
        return;
    }
    paint_faces(strip, y);
    if (!parts_->top.any_inside()) { return; }

    const int count = job_.side();
    const float sharpness = job_.sharpness();
    const Color coping = job_.map.palette[Material::wall].colors[1];
    const Row inside = parts_->top.row(y);
    Scanline roof = parts_->roof.row(y);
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
