// Marching squares over the cells' centres give a wall's outline, which is then extruded down into the ground.
#include "view/first_person/land/wall_mesh.hpp"

namespace craterline {
namespace {

class WallMesher {
public:
    WallMesher(const LandSource& land, LandMeshBuilder& out) : land_(land), out_(out) {}

    // Squares that are all roof, at one height, are joined along the row.
    void add_row(CellPoint first, int count) {
        for (int x = 0; x < count; ++x) {
            const CellPoint cell = first + CellPoint{x, 0};
            if (!is_roof(cell)) {
                add_square(cell);
                continue;
            }
            int run = 1;
            const auto goes_on = [&](int by) {
                return is_roof(cell + CellPoint{by, 0}) && is_level(cell, {by + 1, 0}) && is_level(cell, {by + 1, 1}) &&
                       is_level(cell, {by, 1});
            };
            while (x + run < count && goes_on(run)) { ++run; }
            const std::array corners{middle_of(cell), middle_of(cell + CellPoint{run, 0}),
                                     middle_of(cell + CellPoint{run, 1}), middle_of(cell + CellPoint{0, 1})};
            add_roof(corners);
            x += run - 1;
        }
    }

private:
    static constexpr std::array<CellPoint, 4> square{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};

    static vec2 middle_of(CellPoint cell) { return (vec2(cell.x, cell.y) + 0.5F) * static_cast<float>(cell_side); }
    float top_at(vec2 at) const { return land_.heights.wall_top_at({at.x, at.y}); }
    bool is_level(CellPoint cell, CellPoint way) const {
        return top_at(middle_of(cell)) == top_at(middle_of(cell + way));
    }
    bool is_roof(CellPoint cell) const {
        return std::ranges::all_of(square, [&](CellPoint way) { return land_.heights.wall_share_at(cell + way) > 0; });
    }

    // That of a map with art of its own shows its tiles.
    void add_roof(std::span<const vec2> outline) {
        const auto vertex = [&](vec2 at) {
            return solid::Vertex{{at, top_at(at)}, solid::packed_normal({0, 0, 1}, land_.terrain.mosaic ? 1 : 0)};
        };
        for (std::size_t i = 2; i < outline.size(); ++i) {
            out_.add_textured_face(LandFinish::roof, {vertex(outline[0]), vertex(outline[i - 1]), vertex(outline[i])});
        }
    }

    void add_side(vec2 from, vec2 to) {
        constexpr float footing = 14;
        const auto vertex = [&](vec2 at, bool is_top) {
            const CellPoint cell = cell_at(pixel_at({at.x, at.y}));
            const auto fall = [&](CellPoint way) {
                return land_.heights.wall_share_at(cell - way) - land_.heights.wall_share_at(cell + way);
            };
            const vec2 outwards = unit(vec2(to.y - from.y, from.x - to.x)) * 0.1F + vec2(fall({1, 0}), fall({0, 1}));
            const float height =
                is_top ? top_at(at) : std::min(land_.heights.floor_at({at.x, at.y}), top_at(at)) - footing;
            return solid::Vertex{{at, height},
                                 solid::packed_normal({unit(outwards), 0}),
                                 {},
                                 solid::packed_color(vec3(is_top ? 0.56F : 0.3F))};
        };
        out_.add_textured_face(LandFinish::wall, {vertex(from, false), vertex(to, false), vertex(to, true)});
        out_.add_textured_face(LandFinish::wall, {vertex(from, false), vertex(to, true), vertex(from, true)});
    }

    void add_square(CellPoint cell) {
        std::vector<vec2> outline;
        std::vector<std::size_t> exits;
        for (std::size_t i = 0; i < square.size(); ++i) {
            const CellPoint from = cell + square[i];
            const CellPoint to = cell + square[(i + 1) % square.size()];
            const float own = land_.heights.wall_share_at(from);
            const float next = land_.heights.wall_share_at(to);
            if (own > 0) { outline.push_back(middle_of(from)); }
            if ((own > 0) == (next > 0)) { continue; }
            if (own > 0) { exits.push_back(outline.size()); }
            // From the inner end, so that both squares find the same place.
            outline.push_back(own > 0 ? mix(middle_of(from), middle_of(to), own / (own - next))
                                      : mix(middle_of(to), middle_of(from), next / (next - own)));
        }
        add_roof(outline);
        for (const std::size_t exit : exits) { add_side(outline[exit], outline[(exit + 1) % outline.size()]); }
    }

    const LandSource& land_;
    LandMeshBuilder& out_;
};

} // namespace

void add_walls(const LandSource& land, MapPoint corner, LandMeshBuilder& out) {
    constexpr int cells = chunk_side / cell_side;
    WallMesher mesher(land, out);
    for (int y = 0; y < cells; ++y) { mesher.add_row(cell_at(corner) + CellPoint{0, y}, cells); }
}

} // namespace craterline
