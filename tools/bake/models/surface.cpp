#include "models/surface.hpp"

#include "base/math/noise_volume.hpp"

namespace craterline::models {
namespace {

struct Marking {
    vec3 slope{0};
    float accent = 0, tone = 1;
};

Marking along(const PatternSample& sample, vec3 u, vec3 v) {
    return {u * sample.slope.x + v * sample.slope.y, sample.accent, sample.tone};
}

// The pattern as seen along one of the piece's axes.
Marking projected(const Material& material, vec3 position, int axis) {
    const int u = axis == 0 ? 1 : 0;
    const int v = axis == 2 ? 1 : 2;
    const mat3 unit(1);
    return along(material.tile->at(vec2(position[u], position[v]) + material.cell * (axis + 0.5F)), unit[u], unit[v]);
}

Marking blended(const Material& material, const MeshPoint& spot) {
    vec3 weights = spot.normal * spot.normal;
    weights = max(weights - 0.7F * std::max({weights.x, weights.y, weights.z}), 0.0F);
    weights /= weights.x + weights.y + weights.z;
    Marking sum{.tone = 0};
    for (int axis = 0; axis < 3; ++axis) {
        if (weights[axis] <= 0) { continue; }
        const Marking one = projected(material, spot.position, axis);
        sum = {sum.slope + one.slope * weights[axis], sum.accent + one.accent * weights[axis],
               sum.tone + one.tone * weights[axis]};
    }
    return sum;
}

Marking marking_at(const Piece& piece, const MeshPoint& spot) {
    const Material& material = *piece.part->material;
    const Mesh& mesh = *piece.part->mesh;
    if (!material.tile) { return {}; }
    if (is_natural(material.pattern)) { return blended(material, spot); }
    const vec3 facing = abs(spot.face->normal);
    if (facing.z < 0.9999F && (mesh.round || material.pattern == Pattern::treads)) {
        const int cells = std::max(round_to_int(mesh.perimeter / material.cell), 1);
        const vec3 around = unit_or({-spot.normal.y, spot.normal.x, 0}, {1, 0, 0});
        const vec2 place((spot.wrap.x * cells + piece.scroll) * material.cell, spot.wrap.y);
        return along(material.tile->at(place), around, cross(spot.normal, around));
    }
    if (material.pattern == Pattern::treads) { return {.accent = 1}; }
    const int side = facing.x > facing.y + 0.01F ? 0 : 1;
    return projected(material, spot.position, facing.z > facing[side] + 0.01F ? 2 : side);
}

// Dirt gathers in hollows, near the ground and in streaks down walls; paint leaves edges first.
void weather(const Material& material, const MeshPoint& spot, vec3 place, float broad, float fine,
             ShadingPoint& surface) {
    if (material.wear > 0) {
        const float exposure = spot.face->edge * 2.1F + 0.55F * fine - 0.32F * broad + 1.3F * material.wear;
        const float worn =
            smoothstep(2.1F, 2.7F, exposure) * smoothstep(0.3F, 0.7F, spot.openness) * (0.45F + 0.5F * material.wear);
        surface.color = mix(surface.color, vec3(0.42F, 0.41F, 0.39F), worn);
        surface.metal = glm::mix(surface.metal, 0.6F, worn);
        surface.team *= 1 - worn;
    }
    if (material.grime > 0) {
        const bool wall = std::abs(spot.normal.z) < 0.85F;
        const float streak = wall ? volume_noise(place * vec3(2.2F, 2.2F, 0.22F)).w : broad;
        const float gathered = 0.34F + 0.17F * broad + 0.17F * streak + 0.08F * fine + 0.7F * (0.85F - spot.openness);
        const float dirt = material.grime * saturate(gathered + 0.4F * smoothstep(4, 0, std::abs(spot.in_model.z)));
        surface.color = mix(surface.color, surface.color * vec3(0.2F, 0.15F, 0.1F) + vec3(0.016F, 0.01F, 0.005F), dirt);
        surface.color *= 1 + material.grime * std::clamp(0.09F * fine - 0.1F * broad, -0.4F, 0.4F);
        surface.gloss *= 1 - 0.6F * dirt;
        surface.team *= 1 - 0.25F * dirt;
    }
}

void transmute(const Piece& piece, const MeshPoint& spot, float broad, float fine, ShadingPoint& surface) {
    if (piece.bare > 0) {
        const float lightness = std::sqrt(dot(surface.color, vec3(0.3F, 0.5F, 0.2F)));
        surface.color = mix(surface.color, vec3(0.26F, 0.24F, 0.22F) * lightness, piece.bare * (1 - surface.team));
    }
    if (piece.raw > 0) {
        const float soaked = piece.raw * smoothstep(-2, 0.6F, broad);
        surface.color = mix(surface.color, vec3(0.085F, 0.012F, 0.014F), soaked);
        surface.gloss = glm::mix(surface.gloss, 0.8F, soaked);
        surface.team *= 1 - soaked;
    }
    if (piece.scorch > 0) {
        const float burn =
            volume_noise(spot.in_model * 0.17F).w + 0.3F * broad + 0.12F * fine + 3 * piece.scorch - 1.9F;
        const float soot = glm::mix(0.6F * piece.scorch, 0.98F, smoothstep(-0.6F, 0.5F, burn));
        surface.color = mix(surface.color, vec3(0.015F, 0.013F, 0.012F), soot);
        surface.gloss *= 1 - soot;
        surface.team *= 1 - soot * soot;
        const float ember = smoothstep(0.6F, 1.6F, burn - 1.2F * (piece.scorch - 0.5F)) *
                            smoothstep(0.22F, 0, std::abs(broad + 0.25F * fine)) * smoothstep(-0.8F, 1, fine);
        surface.emission += vec3(2.2F, 0.36F, 0.03F) * (ember * (0.6F + 0.4F * std::min(piece.glow, 1.0F)));
    }
    if (piece.charge > 0) {
        const float lines = 0.25F + spot.face->edge + smoothstep(0.3F, 0, std::abs(broad));
        surface.emission += vec3(0.12F, 0.5F, 1) * (piece.charge * lines);
        surface.color *= 1 - 0.8F * piece.charge;
        surface.team *= 1 - piece.charge;
    }
}

} // namespace

ShadingPoint surface_at(const PosedMesh::Instance& instance, const MeshPoint& spot) {
    const Piece& piece = instance.piece;
    const Material& material = *piece.part->material;
    const Marking marking = marking_at(piece, spot);
    const vec3 place = spot.position + vec3(piece.seed * 7 % 61, piece.seed * 13 % 53, piece.seed * 5 % 47);
    const vec4 broad = volume_noise(place * 0.6F);
    const vec4 fine = volume_noise(place * 2.7F);

    float accent = marking.accent;
    if (material.tip > 0) {
        const float height = spot.position.z / piece.part->mesh->length + 0.5F;
        accent = std::max(accent, smoothstep(1 - material.tip, 1, height));
    }
    const vec3 color = mix(material.color, material.color2, accent) * marking.tone;
    const vec3 slope = marking.slope + (vec3(broad) * 0.16F + vec3(fine) * 0.24F) * material.bump;
    const vec3 normal = spot.normal - slope + spot.normal * dot(slope, spot.normal);
    const float glow = glm::mix(material.glow, material.glow2, accent) * piece.glow;
    ShadingPoint surface{.color = color,
                         .normal = normalize(instance.normal_transform * normal),
                         .emission = color * glow,
                         .metal = material.metal,
                         .gloss = material.gloss,
                         .team = glm::mix(material.team, material.team2, accent)};
    // A lamp's colour is mostly its light, so it goes dark when switched off.
    surface.color *= 1 - 0.75F * saturate(glm::mix(material.glow, material.glow2, accent) - 0.4F);
    weather(material, spot, place, broad.w, fine.w, surface);
    transmute(piece, spot, broad.w, fine.w, surface);
    return surface;
}

} // namespace craterline::models
