#include "model/toml/read_model.hpp"

#include <bit>
#include <numeric>

#include "model/pose.hpp"
#include "model/toml/read_clips.hpp"
#include "model/toml/read_copies.hpp"
#include "model/toml/read_material.hpp"
#include "model/toml/read_shape.hpp"
#include "model/toml/read_values.hpp"

namespace craterline::models {
namespace {

std::vector<int> copies_of_joint(const Model& model, const std::string& name) {
    std::vector<int> found;
    for (std::size_t i = 0; i < model.joints.size(); ++i) {
        if (model.joints[i].name == name) { found.push_back(static_cast<int>(i)); }
    }
    return found;
}

void read_parts(const TomlValue& list, const std::string& joint_name, const MaterialSet& materials, const Model& model,
                std::vector<Part>& parts) {
    const std::vector<int> joints = copies_of_joint(model, joint_name);
    for (const TomlValue& part : list.items()) {
        part.allow_only({"box",  "cyl",    "ball",   "dome",   "cone",   "limb",      "torus",   "plate",
                         "is",   "at",     "from",   "to",     "axis",   "turn",      "thick",   "taper",
                         "lean", "bend",   "bevel",  "wall",   "square", "sides",     "profile", "lumpy",
                         "flat", "mirror", "repeat", "shrink", "ring",   "ring_axis", "about",   "jitter"});
        PlacedShape placed = read_shape(part);
        placed.shape.seed = std::bit_cast<std::uint32_t>(dot(placed.anchor, vec3(3, 41, 97)));
        const auto material = materials.find(part["is"].text(), part["is"]);
        const std::vector<Copy> copies = read_copies(part, placed.anchor);
        if (parts.size() + joints.size() * copies.size() > most_parts) {
            part.refuse("makes more than " + std::to_string(most_parts) + " parts in all");
        }
        if (list.error()) { return; }
        const auto mesh = std::make_shared<const Mesh>(make_mesh(placed.shape));
        for (const int joint : joints) {
            for (const Copy& copy : copies) {
                parts.push_back({joint, mesh, material, copy.transform * placed.placement});
            }
        }
        const auto faces_of = [](std::size_t sum, const Part& each) { return sum + each.mesh->faces.size(); };
        if (std::accumulate(parts.begin(), parts.end(), std::size_t{0}, faces_of) > most_triangles) {
            part.refuse("makes more than " + std::to_string(most_triangles) + " triangles in all");
        }
    }
}

void read_joint(const TomlValue& table, Model& model) {
    table.allow_only({"on", "at", "turn", "hidden", "turret", "held", "parts", "mirror", "phase", "repeat", "shrink",
                      "ring", "ring_axis", "about", "lag", "jitter"});
    if (table.key() == "body") { table.refuse("is the name of the model's root"); }
    const std::vector<int> parents = copies_of_joint(model, table["on"].text("body"));
    if (parents.empty()) { table["on"].refuse("must name an earlier joint"); }
    const vec3 pivot = read_vec3(table["at"]);
    const mat4 rest = translation(pivot) * rotation(read_vec3(table["turn"]));
    const bool hidden = table["hidden"].flag(false);
    const bool turret = table["turret"].flag(false);
    const bool held = table["held"].flag(false);
    const std::vector<Copy> copies = read_copies(table, pivot);
    if (model.joints.size() + parents.size() * copies.size() > most_parts) {
        table.refuse("makes more than " + std::to_string(most_parts) + " joints in all");
        return;
    }
    for (const int parent : parents) {
        for (const Copy& copy : copies) {
            const Joint& above = model.joints[parent];
            model.joints.push_back({table.key(), parent, copy.transform * rest, pivot, above.phase + copy.phase, hidden,
                                    turret || above.turret, held || above.held});
        }
    }
}

// Scales multiply down a chain of joints, so only the poses themselves show how large a frame would be.
void check_reach(const TomlValue& root, const Model& model) {
    for (const AnimationClip& clip : model.clips) {
        if (!is_within_reach(model, clip)) {
            root["clips"][clip.name].refuse("puts a part more than 400 map pixels from the origin");
        }
    }
}

} // namespace

Result<Model> read_toml_model(const File& file, std::span<const File> libraries) {
    MaterialSet materials;
    for (const File& each : libraries) {
        const TomlValue library = TomlValue::parse(each);
        materials.read(library);
        if (library.error()) { return fail(*library.error()); }
    }

    const TomlValue root = TomlValue::parse(file);
    root.allow_only(
        {"footprint", "directions", "heading", "scale", "altitude", "parts", "materials", "joints", "clips", "low"});
    materials.read(root["materials"]);
    Model model;
    model.footprint = read_footprint(root["footprint"]);
    model.scale = read_number(root["scale"], 0.1, 8, 1);
    model.altitude = read_number(root["altitude"], 0, 100, 0);
    model.joints.push_back({.name = "body"});
    read_parts(root["parts"], "body", materials, model, model.parts);
    for (const TomlValue& joint : root["joints"].entries()) {
        read_joint(joint, model);
        read_parts(joint["parts"], joint.key(), materials, model, model.parts);
    }
    if (model.parts.empty()) { root.refuse("the model has no parts"); }
    model.clips = read_clips(root, model.joints);
    model.turns = model.clips.front().directions > 1;
    // Users' stored models have the other keys, which a mesh has no use for.
    root["low"].allow_only({"parts", "density", "directions", "steps", "ending_steps"});
    read_parts(root["low"]["parts"], "body", materials, model, model.low_parts);
    if (std::ranges::count(model.clips, ClipEffect::scaffold, &AnimationClip::effect) > 0) {
        model.beam.mesh = std::make_shared<const Mesh>(make_mesh({.size = {1, 1, beam_length}, .bevel = 0.2F}));
        model.beam.material = materials.find("scaffold", root["clips"]);
    }
    if (!root.error()) { check_reach(root, with_low_parts(model)); }
    if (root.error()) { return fail(*root.error()); }
    return model;
}

} // namespace craterline::models
