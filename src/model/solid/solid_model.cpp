#include "model/solid/solid_model.hpp"

#include "draw/mesh/sprite_camera.hpp"
#include "model/plain_bytes.hpp"
#include "model/solid/part_mesh.hpp"
#include "model/solid/textures.hpp"

namespace craterline::models {
namespace {

vec3 on_screen(vec3 linear) { return pow(linear, vec3(1 / 2.2F)); }

SolidPart look_of(const Material& material) {
    SolidPart part{.colors = {on_screen(material.color), on_screen(material.color2)},
                   .team = {material.team, material.team2},
                   .glow = {std::sqrt(material.glow) * 0.55F, std::sqrt(material.glow2) * 0.55F},
                   .gloss = material.gloss * (1 - 0.3F * material.grime),
                   .metal = material.metal_roughness_texture ? 0.3F * material.metal : material.metal,
                   .scroll_step = material.cell / pattern_repeat(material),
                   .casts_shadow = material.shadow && material.least_alpha == 0};
    if (material.is_two_sided) { part.flags |= solid::Finish::is_two_sided; }
    if (material.least_alpha > 0) { part.flags |= solid::Finish::is_cut_out; }
    if (const float brightest = std::max({material.emission.r, material.emission.g, material.emission.b});
        brightest > 0 && (!material.emission_texture || material.least_alpha == 0)) {
        part.colors[1] = on_screen(material.emission / brightest);
        part.glow[1] = std::sqrt(brightest) * 0.7F;
        part.team[1] = 0;
        if (!material.emission_texture) {
            part.colors[0] = part.colors[1] = mix(part.colors[0], part.colors[1], saturate(2 * brightest));
            part.glow[0] = part.glow[1];
        }
    }
    return part;
}

TextureRecipe recipe_for(const Model& model, const Part& part) {
    const Material& material = *part.material;
    if (has_own_textures(material)) {
        const auto first = std::ranges::find(model.parts, part.material, &Part::material);
        return {.part = static_cast<int>(first - model.parts.begin())};
    }
    return {static_cast<int>(material.pattern), material.pattern == Pattern::none ? 0 : material.cell,
            std::ceil(std::max(material.grime, 0.5F * material.bump) * 2) / 2};
}

float largest_scale_of(const mat4& transform) {
    return std::max({length(vec3(transform[0])), length(vec3(transform[1])), length(vec3(transform[2])), 1e-9F});
}

// Behind and above what shows, so that the picture's lower edge cuts it off and nothing floats. What is held is seen
// from behind its own end, and from the left unless it is a pair.
void seat_rider(std::span<const Piece> pieces, bool is_held, SolidModel& solid) {
    constexpr float wanted_dip = 10;   // degrees under the line of sight
    constexpr std::size_t one_in = 60; // of the vertices may be higher, as an aerial's are
    std::vector<vec3> places;
    Bounds all;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const SolidPart& part = solid.parts[i];
        if (!part.shows_to_rider || pieces[i].is_hidden) { continue; }
        const mat4& placing = pieces[i].bones.empty() ? pieces[i].transform : pieces[i].bones[0];
        for (const solid::Vertex& vertex :
             std::span(solid.mesh.vertices).subspan(part.range.first_vertex, part.range.vertex_count)) {
            all.add(places.emplace_back(transformed(placing, vertex.position)));
        }
    }
    if (places.empty()) { return; }
    const vec3 size = all.size();
    const float reach = std::max({is_held ? 1.05F * size.y : 0.62F * size.y, 0.62F * size.x, 0.5F * size.z, 0.01F});
    const bool is_single = is_held && size.x < 1.2F * std::max(size.y, size.z);
    const vec3 eye(all.centre().x - (is_single ? 0.15F * reach : 0), all.high.y - reach, 0);
    // Of what is ahead, the highest by some measure.
    const auto highest = [&](const auto& measure) {
        std::vector<float> values;
        for (const vec3 place : places) {
            if (place.y > eye.y) { values.push_back(measure(place - eye)); }
        }
        const auto chosen = values.begin() + static_cast<std::ptrdiff_t>(values.size() / one_in);
        std::ranges::nth_element(values, chosen, std::greater());
        return *chosen;
    };
    const float height = highest([](vec3 place) { return place.z; }) + 0.26F * reach;
    const float dip = -highest([&](vec3 place) {
        return std::abs(place.x) < place.y ? std::atan2(place.z - height, place.y) : -pi / 3;
    }) * 180 / pi;
    solid.facts.from_rider =
        rotation({dip - wanted_dip, 0, 0}) * scaling(vec3(1 / reach)) * translation(-eye - vec3(0, 0, height));
}

} // namespace

SolidModel make_solid(const Model& model, std::span<const Openness> openness, int detail) {
    SolidModel solid{.facts = {.turret_pivot = model.turret_pivot}};
    if (!model.turns) { solid.facts.heading = SpriteCamera::facing(model.clips[0].heading).heading * 180 / pi; }
    solid.facts.is_skinned = std::ranges::any_of(model.parts, [](const Part& part) { return part.skin != nullptr; });
    std::vector<Piece> pieces = rest_pose(model).pieces;
    if (model.beam.mesh) { pieces.push_back({.part = &model.beam, .is_hidden = true}); }
    std::vector<decltype(Part::material)> materials;
    const bool has_held_joints = std::ranges::any_of(model.joints, &Joint::held);
    PartMesher mesher(solid);
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const Piece& piece = pieces[i];
        const Part& part = *piece.part;
        if (!piece.is_hidden) { solid.facts.height = std::max(solid.facts.height, bounds_of(piece).high.z); }
        SolidPart look = look_of(*part.material);
        look.shows_to_rider = !has_held_joints || model.joints[part.joint].held;
        look.material = static_cast<int>(std::ranges::find(materials, part.material) - materials.begin());
        if (look.material == std::ssize(materials)) { materials.push_back(part.material); }
        const TextureRecipe recipe = recipe_for(model, part);
        look.texture = static_cast<int>(std::ranges::find(solid.textures, recipe) - solid.textures.begin());
        if (look.texture == std::ssize(solid.textures)) { solid.textures.push_back(recipe); }
        const float scale = largest_scale_of(piece.bones.empty() ? piece.transform : piece.bones[0]);
        const vec3 size = part.mesh->bounds.size() * scale;
        look.broadside = std::max({size.x * size.y, size.y * size.z, size.z * size.x});
        if (!piece.is_hidden) { solid.facts.broadside = std::max(solid.facts.broadside, look.broadside); }
        look.range =
            mesher.add(part, i < openness.size() ? openness[i] : Openness(), detail_tolerances[detail] / scale);
        solid.parts.push_back(look);
    }
    if (detail == 0) { seat_rider(pieces, has_held_joints, solid); }
    return solid;
}

SolidPose pose_solid(const Model& model, const SolidModel& solid, const AnimationClip& clip, float step) {
    const ModelPose whole = pose_at(model, clip, step);
    SolidPose pose{whole.opacity};
    if (solid.facts.is_skinned) { pose.bent = {solid.mesh.vertices, solid.mesh.corners}; }
    pose.placings.reserve(whole.pieces.size());
    for (const Piece& piece : whole.pieces) {
        const std::size_t index = piece.part == &model.beam ? model.parts.size() : piece.part - model.parts.data();
        pose.placings.push_back({piece.transform, piece.state, static_cast<std::uint32_t>(index), piece.turret});
        const solid::MeshRange range = solid.parts[index].range;
        for (std::size_t i = range.first_vertex; piece.part->skin && i < range.first_vertex + range.vertex_count; ++i) {
            const mat4 blend = blend_of(piece.part->skin->influences[solid.sources[i]], piece.bones);
            solid::Vertex& vertex = pose.bent.vertices[i];
            vertex.position = transformed(blend, vertex.position);
            vertex.normal = solid::packed_normal(unit_or(mat3(blend) * solid::normal_in(vertex.normal), {0, 0, 1}));
        }
    }
    for (const SolidPart& part : solid.facts.is_skinned ? solid.parts : std::span<const SolidPart>()) {
        pose.bent_bounds.push_back(pose.bent.bounds_of(part.range.first_vertex, part.range.vertex_count));
    }
    return pose;
}

ByteBuffer SolidModel::to_bytes() const {
    ByteBuffer bytes;
    append_plain<Facts>(bytes, {&facts, 1});
    append_plain<solid::Vertex>(bytes, mesh.vertices);
    append_plain<std::uint32_t>(bytes, mesh.corners);
    append_plain<SolidPart>(bytes, parts);
    append_plain<TextureRecipe>(bytes, textures);
    append_plain<std::uint32_t>(bytes, sources);
    return bytes;
}

SolidModel SolidModel::from_bytes(Bytes bytes) {
    return {take_plain<Facts>(bytes).front(),
            {take_plain<solid::Vertex>(bytes), take_plain<std::uint32_t>(bytes)},
            take_plain<SolidPart>(bytes),
            take_plain<TextureRecipe>(bytes),
            take_plain<std::uint32_t>(bytes)};
}

ByteBuffer SolidPose::to_bytes() const {
    ByteBuffer bytes;
    append_plain<float>(bytes, {&opacity, 1});
    append_plain<Placing>(bytes, placings);
    return bytes;
}

SolidPose SolidPose::from_bytes(Bytes bytes) { return {take_plain<float>(bytes).front(), take_plain<Placing>(bytes)}; }

} // namespace craterline::models
