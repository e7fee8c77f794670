#include "model/gltf/meshes.hpp"

#include <numeric>

#include <fmt/core.h>

namespace craterline::models::gltf {
namespace {

// Empty if the primitive has none of that name.
Document::Numbers attribute(Document& document, const tinygltf::Primitive& primitive, const std::string& name,
                            std::size_t least, std::size_t most, std::size_t count, const std::string& place) {
    const auto found = primitive.attributes.find(name);
    if (found == primitive.attributes.end()) { return {}; }
    const std::string own = fmt::format("{}.{}", place, name);
    Document::Numbers numbers = document.numbers(found->second, least, most, own);
    if (count == 0 || numbers.size() == count) { return numbers; }
    document.refuse(own, fmt::format("has {} elements for {} vertices", numbers.size(), count));
    return {};
}

void add_faces(Document& document, const tinygltf::Primitive& primitive, const std::string& place, Mesh& mesh) {
    std::vector<float> indices(mesh.vertices.size());
    std::iota(indices.begin(), indices.end(), 0);
    if (primitive.indices >= 0) { indices = document.numbers(primitive.indices, 1, 1, place + ".indices").values; }
    const auto count = static_cast<float>(mesh.vertices.size());
    if (std::ranges::any_of(indices, [&](float index) { return index < 0 || index >= count; })) {
        return document.refuse(place + ".indices", fmt::format("names a vertex past the {} that it has", count));
    }
    const bool is_list = primitive.mode == TINYGLTF_MODE_TRIANGLES;
    if (indices.size() > (is_list ? 3 : 1) * most_triangles) {
        return document.refuse(place, fmt::format("has more than the limit of {} triangles", most_triangles));
    }
    for (std::size_t i = 0; i + 2 < indices.size(); i += is_list ? 3 : 1) {
        const auto at = [&](std::size_t offset) { return static_cast<std::uint32_t>(indices[offset]); };
        Face face{{at(primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : i), at(i + 1), at(i + 2)}};
        if (primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP && i % 2 == 1) {
            std::swap(face.corners[1], face.corners[2]);
        }
        const auto corner = [&](int which) { return mesh.vertices[face.corners[which]].position; };
        face.normal = unit_or(cross(unit(corner(1) - corner(0)), unit(corner(2) - corner(0))), vec3(0));
        if (face.normal != vec3(0)) { mesh.faces.push_back(face); }
    }
}

// A vertex often lies just where its part meets another, so its probe is moved a little way over its faces.
void add_probes(Mesh& mesh) {
    constexpr float inwards = 0.2F;
    std::vector<vec4> centres(mesh.vertices.size(), vec4(0));
    mesh.probes.resize(mesh.vertices.size(), {vec3(0), vec3(0)});
    for (const Face& face : mesh.faces) {
        vec4 sum(0);
        for (const std::uint32_t corner : face.corners) { sum += vec4(mesh.vertices[corner].position, 1); }
        for (const std::uint32_t corner : face.corners) {
            centres[corner] += sum;
            mesh.probes[corner].normal += face.normal;
        }
    }
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
        Vertex& vertex = mesh.vertices[i];
        vertex.normal = unit_or(vertex.normal, unit_or(mesh.probes[i].normal, {0, 1, 0}));
        const vec3 centre = centres[i].w > 0 ? vec3(centres[i]) / centres[i].w : vertex.position;
        mesh.probes[i] = {mix(vertex.position, centre, inwards), vertex.normal};
    }
}

vec4 shares_of(vec4 weights) {
    const vec4 given = max(weights, 0.0F);
    const float sum = given.x + given.y + given.z + given.w;
    return sum > 1e-6F ? given / sum : vec4(1, 0, 0, 0);
}

} // namespace

std::shared_ptr<const Mesh> read_mesh(Document& document, const tinygltf::Primitive& primitive, const Paint& paint,
                                      const std::string& place) {
    if (primitive.mode < TINYGLTF_MODE_TRIANGLES || primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
        document.warn("points and lines are not drawn");
        return nullptr;
    }
    if (!primitive.targets.empty()) { document.warn("morph targets are not drawn"); }
    const Document::Numbers positions = attribute(document, primitive, "POSITION", 3, 3, 0, place);
    const std::size_t count = positions.size();
    if (count > 3 * most_triangles) {
        document.refuse(place, fmt::format("has more than the limit of {} vertices", 3 * most_triangles));
    }
    if (count == 0 || document.error()) { return nullptr; }
    const Document::Numbers normals = attribute(document, primitive, "NORMAL", 3, 3, count, place);
    const Document::Numbers colors = attribute(document, primitive, "COLOR_0", 3, 4, count, place);
    const Document::Numbers places =
        attribute(document, primitive, fmt::format("TEXCOORD_{}", paint.coordinate_set), 2, 2, count, place);

    const auto mesh = std::make_shared<Mesh>();
    mesh->flat = normals.size() == 0;
    for (std::size_t i = 0; i < count; ++i) {
        Vertex& vertex = mesh->vertices.emplace_back(Vertex{positions[i]});
        mesh->bounds.add(vertex.position);
        if (!mesh->flat) { vertex.normal = normals[i]; }
        if (places.size() > 0) { vertex.wrap = paint.coordinate_transform * vec3(vec2(places[i]), 1); }
        if (colors.size() > 0) { mesh->colors.push_back(clamp(vec3(colors[i]), 0.0F, 1.0F)); }
    }
    add_faces(document, primitive, place, *mesh);
    add_probes(*mesh);
    return mesh->faces.empty() ? nullptr : mesh;
}

std::shared_ptr<const Skin> read_skin(Document& document, int index, const tinygltf::Primitive& primitive,
                                      const Mesh& mesh, std::span<const int> joints, const std::string& place) {
    const std::string own = fmt::format("skins[{}]", index);
    const tinygltf::Skin& source = document.item(document->skins, index, own);
    const Document::Numbers bones = attribute(document, primitive, "JOINTS_0", 4, 4, mesh.vertices.size(), place);
    const Document::Numbers weights = attribute(document, primitive, "WEIGHTS_0", 4, 4, mesh.vertices.size(), place);
    if (bones.size() == 0 || weights.size() == 0) { return nullptr; }
    if (primitive.attributes.contains("JOINTS_1")) { document.warn("a vertex follows only its first four joints"); }
    const Document::Numbers binds = source.inverseBindMatrices < 0 ? Document::Numbers()
                                                                   : document.numbers(source.inverseBindMatrices, 16,
                                                                                      16, own + ".inverseBindMatrices");

    // Only the bones that it uses, since a pose holds each part's own.
    const auto skin = std::make_shared<Skin>();
    std::map<std::size_t, std::uint16_t> used;
    const auto bone_for = [&](float number) {
        const std::size_t joint = number < 0 ? source.joints.size() : static_cast<std::size_t>(number);
        const int node = joint < source.joints.size() ? source.joints[joint] : -1;
        if (node < 0 || node >= std::ssize(joints) || joints[node] < 0 || used.size() > most_parts) {
            document.refuse(place + ".JOINTS_0", "names a joint that is not in the skin and the scene");
            return std::uint16_t{0};
        }
        const auto [known, added] = used.try_emplace(joint, skin->bones.size());
        if (added) { skin->bones.push_back({joints[node]}); }
        if (added && joint < binds.size()) {
            std::copy_n(&binds.values[16 * joint], 16, &skin->bones.back().inverse_bind[0].x);
        }
        return known->second;
    };
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
        Skin::Influence& influence = skin->influences.emplace_back(Skin::Influence{{}, shares_of(weights[i])});
        for (int k = 0; k < 4; ++k) {
            if (influence.weights[k] == 0) { continue; }
            influence.bones[k] = bone_for(bones[i][k]);
            if (document.error()) { return nullptr; }
            skin->bones[influence.bones[k]].bounds.add(mesh.vertices[i].position);
        }
    }
    return skin;
}

} // namespace craterline::models::gltf
