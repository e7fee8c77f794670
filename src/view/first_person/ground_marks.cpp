#include "view/first_person/ground_marks.hpp"

#include "model/solid/textures.hpp"
#include "view/visuals/selection_circle.hpp"

namespace craterline {
namespace {

class RibbonLayer {
public:
    RibbonLayer(const HeightField& heights, const solid::Lens& lens, solid::Mesh& mesh)
        : heights_(heights), lens_(lens), mesh_(mesh) {}

    void add_circle(MapPosition middle, float radius, Pixel color) {
        constexpr int sides = 40;
        const auto at = [&](int side) { return middle + way_of(360.0F / sides * static_cast<float>(side)) * radius; };
        for (int side = 0; side < sides; ++side) { add_line(at(side), at(side + 1), color); }
    }

    void add_shape(const Shape& shape) {
        if (shape.kind == ShapeKind::line) { add_line(shape.at, shape.to, shape.color); }
        if (shape.kind == ShapeKind::circle) { add_circle(shape.at, shape.radius, shape.color); }
        if (shape.kind != ShapeKind::box) { return; }
        for (const MapPosition corner : {MapPosition{shape.at.x, shape.to.y}, MapPosition{shape.to.x, shape.at.y}}) {
            add_line(shape.at, corner, shape.color);
            add_line(corner, shape.to, shape.color);
        }
    }

private:
    // Halved until its pieces are short for their distance. What is out of reach is dropped on the way.
    void add_line(MapPosition from, MapPosition to, Pixel color) {
        constexpr float farthest_mark = 1100;
        constexpr std::size_t most_vertices = 400'000;
        const MapPosition middle = (from + to) * 0.5F;
        const float length = length_of(to - from);
        const float away = distance(vec3(middle.x, middle.y, 0), lens_.eye);
        if (length == 0 || away - length / 2 > farthest_mark + lens_.eye.z || mesh_.vertices.size() > most_vertices) {
            return;
        }
        if (length > 6 + away / 30) {
            add_line(from, middle, color);
            return add_line(middle, to, color);
        }
        const float pixel = away / lens_.focal_length;
        const MapPosition across = MapPosition{from.y - to.y, to.x - from.x} * ((0.45F + 1.2F * pixel) / length);
        const auto first = static_cast<std::uint32_t>(mesh_.vertices.size());
        for (const MapPosition end : {from, to}) {
            const float height = heights_.height_at(end) + 0.5F + 1.5F * pixel;
            for (const float side : {-1.0F, 1.0F}) {
                const MapPosition at = end + across * side;
                mesh_.vertices.push_back({{at.x, at.y, height + 0.6F * pixel * side},
                                          solid::packed_normal({0, 0, 1}),
                                          {},
                                          solid::packed_color(solid::color_in(color) / (2 * models::pattern_grey))});
            }
        }
        mesh_.corners.insert(mesh_.corners.end(), {first, first + 1, first + 2, first + 2, first + 1, first + 3});
    }

    const HeightField& heights_;
    const solid::Lens& lens_;
    solid::Mesh& mesh_;
};

} // namespace

void GroundMarks::attach(const Snapshot& seen, const std::unordered_set<UnitId>& selected, const HeightField& heights,
                         solid::Scene& scene) {
    mesh_ = {};
    RibbonLayer ribbons(heights, scene.lens, mesh_);
    for (const SeenUnit& unit : selected.empty() ? std::span<const SeenUnit>() : seen.units) {
        if (unit.presence == Presence::plain && selected.contains(unit.id)) {
            ribbons.add_circle(unit.stance.at, static_cast<float>(circle_radius(unit)), circle_color(seen, unit));
        }
    }
    for (const Shape& shape : seen.shapes) { ribbons.add_shape(shape); }
    if (mesh_.corners.empty()) { return; }
    scene.opaque.push_back(
        {.mesh = &mesh_,
         .range = {0, static_cast<std::uint32_t>(mesh_.vertices.size()), 0,
                   static_cast<std::uint32_t>(mesh_.corners.size()), mesh_.bounds_of(0, mesh_.vertices.size())},
         .finish = {.texture = plain_.get(), .flags = solid::Finish::is_two_sided | solid::Finish::is_unlit}});
}

} // namespace craterline
