#include "model/shape.hpp"

#include "base/math/noise_volume.hpp"
#include "model/curves.hpp"

namespace craterline::models {
namespace {

constexpr float probe_spacing = 1.4F;

// The vertices of a mesh, before they are joined.
struct Lattice {
    std::vector<Vertex>& vertices;
    int columns, rows;

    std::uint32_t index(int column, int row) const { return row * columns + column; }
    Vertex& at(int column, int row) const { return vertices[index(column, row)]; }
};

// A straight-sided shape is inset equally all round, so that its bevels and walls have one width.
vec2 ring_scale(const Shape& shape, float radius) {
    const vec2 half = vec2(shape.size) / 2.0F;
    const float full = std::min(half.x, half.y);
    if (radius < 1e-4F) { return vec2(0); }
    const bool scaled = shape.form == Form::ball || shape.form == Form::dome || shape.form == Form::limb;
    return scaled || !shape.profile.empty() ? vec2(radius / full) : 1.0F - (full - radius) / half;
}

vec3 deformed(const Shape& shape, vec2 across, float z) {
    const float t = saturate(z / shape.size.z + 0.5F);
    vec3 offset(across * mix(vec2(1), max(shape.taper, 0.01F), t), 0);
    if (shape.bend != vec3(0)) {
        const vec3 along = unit_or(vec3(0, 0, shape.size.z) + shape.bend * (4 - 8 * t), {0, 0, 1});
        offset -= (along + vec3(0, 0, 1)) * (dot(offset, along) / std::max(1 + along.z, 0.1F));
    }
    vec3 position = offset + vec3(shape.lean * t, z) + shape.bend * (4 * t * (1 - t));
    if (shape.lumpy > 0) {
        const vec3 place = position * (12 / length(shape.size)) + scatter(shape.seed, 0) * 16.0F;
        position += unit_or(position, vec3(0)) * (0.5F * shape.lumpy * volume_noise(place).w);
    }
    return position;
}

// Large faces outweigh the bevels between them, so they stay flat and the bevels look round.
void join(Mesh& mesh, const Lattice& lattice, const Curve& section, const Curve& profile, bool smooth) {
    for (int row = 0; row + 1 < lattice.rows; ++row) {
        for (int column = 0; column + 1 < lattice.columns; ++column) {
            const std::array quad{lattice.index(column, row), lattice.index(column + 1, row),
                                  lattice.index(column + 1, row + 1), lattice.index(column, row + 1)};
            const auto at = [&](int corner) { return mesh.vertices[quad[corner]].position; };
            const vec3 area = cross(at(2) - at(0), at(3) - at(1));
            const vec3 weighted = smooth ? unit_or(area, vec3(0)) : area * length(area);
            for (const std::uint32_t corner : quad) { mesh.vertices[corner].normal += weighted; }
            const bool cap = profile[row].at.y == profile[row + 1].at.y;
            const float edge = std::max(cap ? 0 : section[column].edge, profile[row].edge);
            for (const int k : {1, 2}) {
                const vec3 normal = cross(at(k) - at(0), at(k + 1) - at(0));
                if (length(normal) > 1e-7F) {
                    mesh.faces.push_back({{quad[0], quad[k], quad[k + 1]}, normalize(normal), edge});
                }
            }
        }
    }
}

void finish_normals(const Lattice& lattice, const Curve& profile) {
    for (int row = 0; row < lattice.rows; ++row) {
        vec3& first = lattice.at(0, row).normal;
        vec3& last = lattice.at(lattice.columns - 1, row).normal;
        first = last = first + last;
        const vec3 pole(0, 0, row == 0 ? -1 : 1);
        for (int column = 0; column < lattice.columns; ++column) {
            vec3& normal = lattice.at(column, row).normal;
            normal = profile[row].at.x < 1e-4F ? pole : unit_or(normal, pole);
        }
    }
}

// Where probes lie along one direction of the lattice, counted in vertices. `place` sets each vertex's probe number.
template <class Position, class Place>
std::vector<float> spread_probes(int count, int across, Position position, Place place) {
    std::vector<float> stops;
    for (int i = 0; i < count; ++i) {
        float longest = 0;
        for (int k = 0; k < across; ++k) {
            place(i, k, static_cast<float>(stops.size()));
            longest = std::max(longest, distance(position(i, k), position(std::min(i + 1, count - 1), k)));
        }
        const int pieces = std::clamp(static_cast<int>(longest / probe_spacing + 0.7F), 1, 128);
        for (int k = 0; k < pieces; ++k) { stops.push_back(i + static_cast<float>(k) / pieces); }
    }
    return stops;
}

void add_probes(Mesh& mesh, const Lattice& lattice) {
    const auto columns = spread_probes(
        lattice.columns, lattice.rows, [&](int i, int k) { return lattice.at(i, k).position; },
        [&](int i, int k, float number) { lattice.at(i, k).probe.x = number; });
    const auto rows = spread_probes(
        lattice.rows, lattice.columns, [&](int i, int k) { return lattice.at(k, i).position; },
        [&](int i, int k, float number) { lattice.at(k, i).probe.y = number; });
    mesh.probe_columns = static_cast<int>(columns.size());
    mesh.probe_rows = static_cast<int>(rows.size());
    for (const float y : rows) {
        for (const float x : columns) {
            const int column = std::min(static_cast<int>(x), lattice.columns - 2);
            const int row = std::min(static_cast<int>(y), lattice.rows - 2);
            const auto blend = [&](vec3 Vertex::* field) {
                return mix(mix(lattice.at(column, row).*field, lattice.at(column + 1, row).*field, x - column),
                           mix(lattice.at(column, row + 1).*field, lattice.at(column + 1, row + 1).*field, x - column),
                           y - row);
            };
            mesh.probes.push_back({blend(&Vertex::position), unit_or(blend(&Vertex::normal), {0, 0, 1})});
        }
    }
}

std::vector<float> lengths_along(const Curve& curve) {
    std::vector<float> lengths{0};
    for (std::size_t i = 1; i < curve.size(); ++i) {
        lengths.push_back(lengths.back() + distance(curve[i - 1].at, curve[i].at));
    }
    return lengths;
}

} // namespace

Mesh make_mesh(const Shape& shape) {
    const Curve section = section_of(shape);
    const Curve profile = profile_of(shape);
    const std::vector<float> around = lengths_along(section);
    const std::vector<float> along = lengths_along(profile);
    Mesh mesh;
    mesh.perimeter = around.back();
    mesh.length = shape.size.z;
    mesh.round = shape.form != Form::box && shape.form != Form::plate;
    mesh.flat = shape.flat;
    for (std::size_t row = 0; row < profile.size(); ++row) {
        const vec2 scale = ring_scale(shape, profile[row].at.x);
        const float z = profile[row].at.y;
        const vec2 girth = scale * mix(vec2(1), shape.taper, saturate(z / shape.size.z + 0.5F));
        for (std::size_t column = 0; column < section.size(); ++column) {
            mesh.vertices.push_back({.position = deformed(shape, section[column].at * scale, z),
                                     .wrap = {around[column] / mesh.perimeter, along[row]},
                                     .girth = girth.x + girth.y + 1e-3F});
        }
    }
    const Lattice lattice{mesh.vertices, static_cast<int>(section.size()), static_cast<int>(profile.size())};
    const bool curved = shape.form == Form::ball || shape.form == Form::limb || shape.form == Form::torus;
    join(mesh, lattice, section, profile, shape.lumpy > 0 || (curved && shape.sides == 0));
    finish_normals(lattice, profile);
    add_probes(mesh, lattice);
    for (const Vertex& vertex : mesh.vertices) { mesh.bounds.add(vertex.position); }
    return mesh;
}

} // namespace craterline::models
