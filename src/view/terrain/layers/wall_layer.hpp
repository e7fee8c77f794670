// Included once for each instruction set, by paint_tile_vector.cpp.
#if defined(CRATERLINE_WALL_LAYER) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_WALL_LAYER
#undef CRATERLINE_WALL_LAYER
#else
#define CRATERLINE_WALL_LAYER
#endif

#include "view/terrain/layers/diamonds.hpp"
#include "view/terrain/layers/slabs.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::paint::HWY_NAMESPACE {

// Built walls: a top made of diamonds, and a face that hangs from each of its southern edges. Lengths are in finest
// texels.
class WallLayer {
public:
    explicit WallLayer(const TileJob& job) : job_(job) {
        const CellGrid<std::uint8_t>& faces = job.map.landscape.wall_faces;
        if (faces.empty() || !is_near_wall()) { return; }
        const bool any_face = hang_faces();
        const Diamonds top(job.tile, job.side(), [&](CellPoint at) { return faces.nearest(at) > 0; });
        if (any_face || top.any_inside()) {
            parts_.emplace(Parts{Slabs(job, Material::wall), Slabs(job, Material::roof), top});
        }
    }

    void apply(Scanline& line, int y) const {
        if (!parts_) { return; }
        if (!parts_->top.any_outside()) {
            line = parts_->roof.row(y);
            return;
        }
        paint_faces(line, y);
        if (parts_->top.any_inside()) { paint_top(line, y); }
    }

private:
    struct Face {
        Crossing top{.y = -1000};
        float height = 0;
    };
    struct Parts {
        Slabs face, roof;
        Diamonds top;
    };

    // The cells of face below a diamond; 0 for one that is no wall's top.
    int cells_below(int column, int row) const {
        return job_.map.landscape.wall_faces.nearest(diamond_centre(job_.tile, column, row));
    }

    // Whether any wall's top lies among the diamonds that can show on the tile or hang a face over it.
    bool is_near_wall() const {
        constexpr int first = -tallest_wall_face - 4;
        int any = 0;
        for (int column = -1; column <= 3; ++column) {
            for (int row = first + (is_diamond(column, first) ? 0 : 1); row <= cells_per_tile + 2; row += 2) {
                any |= cells_below(column, row);
            }
        }
        return any != 0;
    }

    // Down each column of diamonds, the last southern edge passed has the face that shows. False if none does.
    bool hang_faces() {
        bool any_face = false;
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
        return any_face;
    }

    // A thin line along the face, at a distance of 0.
    static HWY_INLINE float groove(float distance) {
        constexpr float depth = 1.5F;
        constexpr float fade = 0.6F;
        return saturate(depth - std::abs(distance) * fade);
    }

    void paint_faces(Scanline& line, int y) const {
        constexpr float sunlight = 0.87F;
        constexpr float sunlight_per_slope = 0.5F;
        constexpr float overlap = 1.5F; // pixels, with the top
        constexpr float foot_shade = 0.45F;
        constexpr float foot_reach = 20;
        constexpr float cornice = 7;
        constexpr float cornice_shade = 0.55F;
        constexpr float cornice_shade_end = 22;
        constexpr float cornice_shade_fade = 14;
        constexpr float first_course = 48;
        constexpr float second_course = 104;
        constexpr float course_shade = 0.45F;
        constexpr float plinth_height = 10;
        constexpr float plinth_light = 0.3F;
        constexpr float light_at_foot = 0.68F;
        constexpr float light_gained = 0.32F;
        constexpr float gained_by = 70;
        const int count = job_.side();
        const float sharpness = job_.sharpness();
        const float step = 1 / sharpness;
        const int run = count / cells_per_tile;
        Row opacity;
        Row light;
        Row foot;
        for (int cell = 0; cell < cells_per_tile; ++cell) {
            const Face face = faces_[y / run][diamond_column(cell)];
            const float sun = sunlight + sunlight_per_slope * face.top.slope;
            for (int x = cell * run; x < (cell + 1) * run; ++x) {
                const float below_top = (y + 0.5F) * step - face.top.y_at((x + 0.5F) * step);
                const float above_foot = face.height - below_top;
                const float begun = saturate(below_top * sharpness + overlap);
                opacity[x] = coverage(above_foot * sharpness) * begun;
                foot[x] = 1 - foot_shade * saturate(1 + above_foot / foot_reach) * begun;

                const float under_cornice = coverage((below_top - cornice) * sharpness) *
                                            saturate((cornice_shade_end - below_top) / cornice_shade_fade);
                const float course = groove(below_top - first_course) + groove(below_top - second_course);
                const float lines = plinth_light * groove(above_foot - plinth_height) - course_shade * course;
                light[x] = sun * (light_at_foot + light_gained * saturate(above_foot / gained_by)) *
                           (1 - cornice_shade * under_cornice + sharpness * lines);
            }
        }
        brighten(line, foot, count);
        Scanline face = parts_->face.row(y);
        brighten(face, light, count);
        cover(line, face, opacity, count);
    }

    // A roof, sunk inside a coping that borrows its joints and stains.
    void paint_top(Scanline& line, int y) const {
        constexpr float contact_shade = 0.3F;
        constexpr float contact_reach = 8;
        constexpr float coping_width = 13;
        constexpr float coping_light = 0.52F;
        constexpr float roof_per_light = 300;
        constexpr float bevel_width = 3;
        constexpr float bevel_light = 0.2F;
        constexpr float sunk_shade = 0.5F;
        constexpr float sunk_end = 27;
        constexpr float sunk_fade = 14;
        const int count = job_.side();
        const float sharpness = job_.sharpness();
        const Color coping = job_.map.palette[Material::wall].colors[1];
        const Row inside = parts_->top.row(y);
        Scanline roof = parts_->roof.row(y);
        Row opacity;
        Row contact;
        for (int x = 0; x < count; ++x) {
            opacity[x] = coverage(inside[x] * sharpness);
            contact[x] = 1 - contact_shade * saturate(1 + inside[x] / contact_reach);
            const float rim = coverage((coping_width - inside[x]) * sharpness);
            const float bevel = coverage((bevel_width - inside[x]) * sharpness);
            const float sunk = 1 - sunk_shade * saturate((sunk_end - inside[x]) / sunk_fade);
            const float stone = rim * (coping_light + roof.green[x] / roof_per_light + bevel_light * bevel);
            roof.red[x] = roof.red[x] * sunk * (1 - rim) + coping.red * stone;
            roof.green[x] = roof.green[x] * sunk * (1 - rim) + coping.green * stone;
            roof.blue[x] = roof.blue[x] * sunk * (1 - rim) + coping.blue * stone;
        }
        brighten(line, contact, count);
        cover(line, roof, opacity, count);
    }

    const TileJob& job_;
    std::array<std::array<Face, 3>, cells_per_tile> faces_; // for each row of cells, in each column of diamonds
    std::optional<Parts> parts_;
};

} // namespace craterline::paint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
