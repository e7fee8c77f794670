// A right-triangulated irregular network. A square is two right triangles, and each splits at the middle of its
// hypotenuse while the ground strays from it. A point's error includes those of the points that depend on it, so
// neighbours always split together, and flat ground is two faces. Skirts hide the gaps between chunks.
#include "view/first_person/land/ground_mesh.hpp"

#include "base/math/dice.hpp"

namespace craterline {
namespace {

class GroundMesher {
public:
    GroundMesher(const LandSource& land, MapPoint corner, int detail, LandMeshBuilder& out)
        : land_(land),
          corner_(corner),
          spacing_(std::array{4, 4, 8, 8, 16}[detail]),
          last_(chunk_side / spacing_),
          tolerance_(0.25F * static_cast<float>(1 << detail)),
          nodes_({last_ + 1, last_ + 1}),
          out_(out) {}

    void add() {
        measure();
        for (int half = 1; half < last_; half *= 2) { find_errors(half); }
        split({0, 0}, {last_, last_}, {last_, 0});
        split({last_, last_}, {0, 0}, {0, last_});
    }

private:
    using Place = TexelPoint;
    struct Node {
        float height = 0, error = 0;
        float ground_share = 1;
        vec3 normal{0, 0, 1};
        std::uint32_t index = UINT32_MAX; // among the ground's vertices
    };

    MapPoint point_of(Place place) const { return corner_ + MapPoint{place.x, place.y} * spacing_; }

    bool is_built(MapPoint at) const {
        const CellPoint cell = mirrored_into(cell_at(at), land_.terrain.cells.size());
        return land_.terrain.mosaic || land_.terrain.cells[cell].detail == TerrainDetail::wall ||
               paint::is_paving(land_.landscape.ground[cell]);
    }

    // What is steep by nature, and not by a crater, is bare rock.
    void measure() {
        constexpr float roughness = 3.5F;
        Grid<float, Texels> bare({last_ + 3, last_ + 3});
        for_each_point(bare.bounds(), [&](Place place) {
            bare[place] = land_.heights.floor_at(position_of(point_of(place - Place{1, 1})));
        });
        for_each_point(nodes_.bounds(), [&](Place place) {
            const auto around = [&](int x, int y) { return bare[place + Place{1 + x, 1 + y}]; };
            const vec2 slope = vec2(around(1, 0) - around(-1, 0), around(0, 1) - around(0, -1)) /
                               (2.0F * static_cast<float>(spacing_));
            const MapPoint at = point_of(place);
            Node& node = nodes_[place];
            node.height = around(0, 0) + land_.heights.dent_at(position_of(at));
            if (slope == vec2(0)) { return; }
            node.ground_share = smoothstep(0.95F, 0.6F, length(slope));
            vec3 normal(-slope, 1);
            if (node.ground_share < 1 && !is_built(at)) {
                const vec3 crag = scatter(hash_position(at.x, at.y), 1) * (1 - node.ground_share);
                node.height += roughness * 0.5F * crag.z;
                normal += vec3(vec2(crag) * 0.45F, 0);
            }
            node.normal = normalize(normal);
        });
    }

    void find_error(Place middle, Place to_end, std::initializer_list<Place> dependants) {
        constexpr float error_per_share = 5;
        Node& node = nodes_[middle];
        const Node& one = nodes_[middle - to_end];
        const Node& other = nodes_[middle + to_end];
        node.error = std::abs(node.height - (one.height + other.height) / 2) +
                     error_per_share * std::abs(node.ground_share - (one.ground_share + other.ground_share) / 2);
        for (const Place way : dependants) {
            if (nodes_.bounds().contains(middle + way)) {
                node.error = std::max(node.error, nodes_[middle + way].error);
            }
        }
    }

    // Of the middles of the sides of squares twice that wide, and then of their centres.
    void find_errors(int half) {
        const int quarter = half / 2;
        for (int line = 0; line <= last_; line += 2 * half) {
            for (int along = half; along < last_; along += 2 * half) {
                const auto centres = {
                    Place{-quarter, -quarter}, {quarter, -quarter}, {-quarter, quarter}, {quarter, quarter}};
                find_error({along, line}, {half, 0}, centres);
                find_error({line, along}, {0, half}, centres);
            }
        }
        for (int y = half; y < last_; y += 2 * half) {
            for (int x = half; x < last_; x += 2 * half) {
                const bool falls = (x / half / 2 + y / half / 2) % 2 == 0;
                find_error({x, y}, {half, falls ? half : -half}, {{-half, 0}, {half, 0}, {0, -half}, {0, half}});
            }
        }
    }

    // `right` is the corner with the right angle.
    void split(Place one, Place other, Place right) {
        const Place middle{(one.x + other.x) / 2, (one.y + other.y) / 2};
        if (std::abs(one.x - right.x) + std::abs(one.y - right.y) > 1 && nodes_[middle].error > tolerance_) {
            split(right, one, middle);
            split(other, right, middle);
            return;
        }
        add_face({one, right, other});
    }

    solid::Vertex vertex_at(Place place) const {
        const Node& node = nodes_[place];
        const MapPoint at = point_of(place);
        return {{at.x, at.y, node.height},
                solid::packed_normal(node.normal, node.ground_share),
                {},
                solid::packed_color(vec3(0.5F))};
    }

    std::uint32_t index_at(Place place) {
        std::uint32_t& index = nodes_[place].index;
        if (index == UINT32_MAX) { index = out_.add_vertex(LandFinish::ground, vertex_at(place)); }
        return index;
    }

    void add_face(std::array<Place, 3> places) {
        if (std::ranges::all_of(places, [&](Place place) { return nodes_[place].ground_share == 1; })) {
            out_.add_face(LandFinish::ground, {index_at(places[0]), index_at(places[1]), index_at(places[2])});
        } else {
            const Place middle{(places[0].x + places[2].x) / 2, (places[0].y + places[2].y) / 2};
            out_.add_textured_face(is_built(point_of(middle)) ? LandFinish::wall : LandFinish::cliff,
                                   {vertex_at(places[0]), vertex_at(places[1]), vertex_at(places[2])});
        }
        for (std::size_t i = 0; i < places.size(); ++i) {
            const Place from = places[i];
            const Place to = places[(i + 1) % places.size()];
            if ((from.x == to.x && from.x % last_ == 0) || (from.y == to.y && from.y % last_ == 0)) {
                add_skirt(from, to);
            }
        }
    }

    void add_skirt(Place from, Place to) {
        const auto below = [&](Place place) {
            solid::Vertex vertex = vertex_at(place);
            vertex.position.z -= 2 + 4 * tolerance_;
            return out_.add_vertex(LandFinish::ground, vertex);
        };
        const std::uint32_t foot = below(from);
        out_.add_face(LandFinish::ground, {index_at(to), index_at(from), foot});
        out_.add_face(LandFinish::ground, {index_at(to), foot, below(to)});
    }

    const LandSource& land_;
    MapPoint corner_;
    int spacing_, last_;
    float tolerance_;
    Grid<Node, Texels> nodes_;
    LandMeshBuilder& out_;
};

} // namespace

void add_ground_mesh(const LandSource& land, MapPoint corner, int detail, LandMeshBuilder& out) {
    GroundMesher(land, corner, detail, out).add();
}

} // namespace craterline
