#include "model/gltf/read_gltf.hpp"

#include <deque>

#include <fmt/core.h>

#include "base/text.hpp"
#include "model/gltf/animations.hpp"
#include "model/gltf/meshes.hpp"
#include "model/pose.hpp"
#include "model/toml/read_values.hpp"

namespace craterline::models {
namespace {

constexpr float pixels_a_metre = 16;

class SceneReader {
public:
    SceneReader(gltf::Document& document, Model& model)
        : document_(document), model_(model), paints_(document), joints_(document->nodes.size(), -1) {}

    // Gives each node's place among the joints, or -1.
    std::vector<int> read() {
        model_.joints.push_back(
            {.name = "body", .rest = mat4(mat3({-1, 0, 0}, {0, 0, 1}, {0, 1, 0}) * pixels_a_metre)});
        if (joints_.size() > most_parts) {
            document_.refuse("nodes", fmt::format("are more than the limit of {}", most_parts));
        }
        std::deque<std::pair<int, int>> waiting; // a node and its parent's joint
        for (const int root : roots()) { waiting.emplace_back(root, 0); }
        for (; !waiting.empty() && !document_.error(); waiting.pop_front()) {
            const auto [index, parent] = waiting.front();
            const tinygltf::Node& node =
                document_.item(document_->nodes, index, fmt::format("node {}, in the scene,", index));
            if (!document_.error()) { add_joint(index, node, parent); }
            for (const int child : node.children) { waiting.emplace_back(child, std::ssize(model_.joints) - 1); }
        }
        for (std::size_t index = 0; index < joints_.size() && !document_.error(); ++index) {
            if (joints_[index] >= 0 && document_->nodes[index].mesh >= 0) { add_parts(index); }
        }
        return joints_;
    }

private:
    std::vector<int> roots() {
        if (document_->scenes.empty() && document_->defaultScene < 0) { return {}; }
        return document_.item(document_->scenes, std::max(document_->defaultScene, 0), "scene").nodes;
    }

    void add_joint(int index, const tinygltf::Node& node, int parent) {
        if (joints_[index] >= 0) {
            return document_.refuse(fmt::format("nodes[{}]", index), "is its own ancestor, or has two parents");
        }
        joints_[index] = static_cast<int>(model_.joints.size());
        Joint joint{.name = gltf::plain_name(node.name), .parent = parent};
        joint.turret = joint.name == "turret" || model_.joints[parent].turret;
        const NodePose still;
        joint.node = {gltf::vector_from(node.translation, still.translation),
                      gltf::vector_from(node.rotation, still.rotation), gltf::vector_from(node.scale, still.scale)};
        for (int column = 0; column < 4 && node.matrix.size() == 16; ++column) {
            const auto first = node.matrix.begin() + std::ptrdiff_t{4} * column;
            joint.rest[column] = {vec3(gltf::vector_from({first, first + 3}, vec4(0))), column == 3 ? 1 : 0};
        }
        model_.joints.push_back(std::move(joint));
    }

    void add_parts(std::size_t index) {
        const tinygltf::Node& node = document_->nodes[index];
        const tinygltf::Mesh& source =
            document_.item(document_->meshes, node.mesh, fmt::format("nodes[{}].mesh", index));
        for (std::size_t i = 0; i < source.primitives.size() && !document_.error(); ++i) {
            const tinygltf::Primitive& primitive = source.primitives[i];
            const std::string place = fmt::format("meshes[{}].primitives[{}]", node.mesh, i);
            const gltf::Paint& paint = paints_.of(primitive.material, place + ".material");
            const auto [mesh, added] = meshes_.try_emplace(&primitive);
            if (added && paint.material) { mesh->second = read_mesh(document_, primitive, paint, place); }
            if (!mesh->second) { continue; }
            Part part{joints_[index], mesh->second, paint.material};
            if (node.skin >= 0) { part.skin = read_skin(document_, node.skin, primitive, *part.mesh, joints_, place); }
            part.skin ? add_skinned(part) : add(part);
        }
    }

    // The faces that mostly follow the turret become a part of their own, so that it can be aimed.
    void add_skinned(Part part) {
        const Mesh& whole = *part.mesh;
        const auto turret = std::ranges::find_if(model_.joints, &Joint::turret);
        part.joint = 0;
        if (turret == model_.joints.end()) { return add(part); }
        const auto is_of_turret = [&](const Face& face) {
            const Skin::Influence& influence = part.skin->influences[face.corners[0]];
            float share = 0;
            for (int k = 0; k < 4; ++k) {
                share += model_.joints[part.skin->bones[influence.bones[k]].joint].turret ? influence.weights[k] : 0;
            }
            return share > 0.5F;
        };
        for (const bool is_turret : {false, true}) {
            const auto half = std::make_shared<Mesh>(whole);
            std::erase_if(half->faces, [&](const Face& face) { return is_of_turret(face) != is_turret; });
            const int joint = is_turret ? static_cast<int>(turret - model_.joints.begin()) : 0;
            if (!half->faces.empty()) { add({joint, half, part.material, mat4(1), part.skin}); }
        }
    }

    void add(const Part& part) {
        triangles_ += part.mesh->faces.size();
        vertices_ += part.mesh->vertices.size();
        bones_ += part.skin ? part.skin->bones.size() : 0;
        model_.parts.push_back(part);
        if (triangles_ > most_triangles || vertices_ > 3 * most_triangles ||
            std::max(model_.parts.size(), bones_) > most_parts) {
            document_.refuse(
                "the scene",
                fmt::format(
                    "is past the limit of {} triangles, three times as many vertices, or {} primitives or bones",
                    most_triangles, most_parts));
        }
    }

    gltf::Document& document_;
    Model& model_;
    gltf::Paints paints_;
    std::vector<int> joints_;
    std::map<const tinygltf::Primitive*, std::shared_ptr<const Mesh>> meshes_;
    std::size_t triangles_ = 0, vertices_ = 0, bones_ = 0;
};

// Stands it on the ground, and finds its footprint and what its turret turns about.
void settle(gltf::Document& document, Model& model) {
    Bounds bounds;
    for (const Piece& piece : rest_pose(model).pieces) { bounds.add(bounds_of(piece)); }
    const float reach = length(max(-bounds.low, bounds.high));
    if (!std::isfinite(reach)) { return document.refuse("the scene", "has a transform that is no number"); }
    if (reach > longest_length) {
        constexpr float usual_reach = 32;
        return document.refuse("the scene",
                               fmt::format("reaches {:.0f} map pixels from its origin, at {} to a metre, and the limit "
                                           "is {}; put `scale = {:.2g}` in a "
                                           "TOML file of the same name",
                                           reach, pixels_a_metre, longest_length, model.scale * usual_reach / reach));
    }
    if (length(bounds.size()) < 1) {
        document.warn("it is smaller than a map pixel; put a `scale` in a TOML file of the same name");
    }
    if (model.altitude == 0) { model.joints[0].rest[3].z = std::max(-bounds.low.z, 0.0F) / model.scale; }
    const int side = std::max(round_to_int(std::sqrt(bounds.size().x * bounds.size().y)), 1);
    model.footprint = {side, side};
    const auto turret = std::ranges::find_if(model.joints, &Joint::turret);
    if (turret != model.joints.end()) {
        model.turret_pivot = clamp(place_of_joint(model, turret - model.joints.begin()), bounds.low, bounds.high);
    }
}

} // namespace

Result<Model> read_gltf(const File& file, const std::map<std::string, File>& uris,
                        const std::optional<File>& settings) {
    const TomlValue root = TomlValue::parse(settings.value_or(File{file.name}));
    root.allow_only({"scale", "footprint", "directions", "heading", "altitude", "clips"});
    Model model{.scale = read_number(root["scale"], 1e-6, 1e6, 1),
                .altitude = read_number(root["altitude"], 0, 100, 0)};
    const AnimationClip still{.name = "idle",
                              .directions = read_directions(root["directions"], turning_directions),
                              .heading = read_number(root["heading"], -360, 360, 180)};
    model.turns = still.directions > 1;

    gltf::Document document(file, uris);
    if (document.error()) { return fail(*document.error()); }
    const std::vector<int> joints = SceneReader(document, model).read();
    if (model.parts.empty()) {
        document.refuse("the scene", "has no triangles to draw" +
                                         (document.warnings().empty() ? "" : ": " + document.warnings().back()));
    }
    if (!document.error()) { settle(document, model); }
    if (root["footprint"].present()) { model.footprint = read_footprint(root["footprint"]); }
    model.clips = read_animations(document, still, root["clips"], joints);
    for (const AnimationClip& clip : model.clips) {
        if (!document.error() && !is_within_reach(model, clip)) {
            document.refuse(fmt::format("the clip \"{}\"", excerpt(clip.name)),
                            fmt::format("puts a part more than {} map pixels from the origin", longest_length));
        }
    }
    if (root.error()) { return fail(*root.error()); }
    if (document.error()) { return fail(*document.error()); }
    model.warnings = document.warnings();
    return model;
}

} // namespace craterline::models
