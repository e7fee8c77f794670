#include "models/sprite.hpp"

#include "models/lighting.hpp"
#include "models/stale_texels.hpp"

namespace craterline::models {
namespace {

constexpr int halo_radius = 3;

// Linear light as a value for the screen, from 0 to 1. Highlights roll off instead of clipping.
float displayed(float light) {
    constexpr int steps = 2048;
    constexpr float brightest = 4;
    static const auto table = [] {
        std::array<float, steps + 1> values{};
        for (int i = 0; i <= steps; ++i) {
            const float linear = brightest * i * i / (steps * steps);
            values[i] = std::pow(1 - std::exp(-linear * (1 + 0.45F * linear)), 1 / 2.2F);
        }
        return values;
    }();
    return table[static_cast<int>(std::sqrt(saturate(light / brightest)) * steps)];
}
vec3 displayed(vec3 light) { return {displayed(light.r), displayed(light.g), displayed(light.b)}; }

Pixel packed(vec3 color, float alpha) {
    const auto byte = [](float value) { return std::clamp(static_cast<int>(value * 510) + 1, 0, 511) / 2; };
    return rgba(byte(color.r), byte(color.g), byte(color.b), byte(alpha));
}

// Finds the triangle at four samples in each texel, and shades once for each smooth patch among them.
class Painter {
public:
    Painter(const PosedMesh& stage, Occlusion& occlusion, const SpriteCamera& camera)
        : stage_(stage),
          occlusion_(occlusion),
          lighting_(stage, camera),
          projection_(stage,
                      scaling({2 * camera.density, 2 * camera.density, 1}) *
                          mat4(view_from(camera.towards_eye()) * camera.model_to_world()),
                      4 * halo_radius, 2),
          winners_(projection_.area.size(), no_triangle) {
        // Starting from the ground's own nearness hides whatever is buried.
        TexelGrid<float> nearness(winners_.size());
        for (int y = 0; y < nearness.size().height; ++y) {
            const float down = (projection_.area.top + y + 0.5F) / (2 * camera.density);
            const float ground = (stage.ground + down * std::cos(camera.elevation)) / std::sin(camera.elevation);
            std::fill_n(&nearness[{0, y}], nearness.size().width, ground);
        }
        rasterize(stage.triangles, projection_.points, nearness, &winners_);
    }

    TexelRect area() const {
        const TexelRect samples = projection_.area;
        return {samples.left / 2, samples.top / 2, samples.right / 2, samples.bottom / 2};
    }

    PaintedTexel paint(TexelPoint texel) {
        std::array<std::uint32_t, 4> found{};
        for (int i = 0; i < 4; ++i) { found[i] = winners_[{2 * texel.x + i % 2, 2 * texel.y + i / 2}]; }
        PaintedTexel sum;
        for (int first = 0; first < 4; ++first) {
            const std::uint32_t triangle = found[first];
            if (triangle == no_triangle) { continue; }
            vec3 patch(0); // the sum of its samples' places, and their count
            for (int i = first; i < 4; ++i) {
                if (!same_patch(triangle, found[i])) { continue; }
                patch += vec3(i % 2, i >> 1, 1);
                found[i] = no_triangle;
            }
            const vec2 corner = vec2(2 * texel.x, 2 * texel.y) + 0.5F;
            vec3 weights = weights_at(triangle, corner + vec2(patch) / patch.z);
            // The patch's centre may lie off this triangle, but its first sample cannot.
            if (std::min({weights.x, weights.y, weights.z}) < 0) {
                weights = weights_at(triangle, corner + vec2(first % 2, first >> 1));
            }
            weights = max(weights, 1e-9F);
            const Radiance light = shade(triangle, weights / (weights.x + weights.y + weights.z));
            const float share = patch.z / 4;
            const vec3 color = displayed(light.color);
            sum.color += color * share;
            sum.team += light.team * share;
            if (light.emission != vec3(0)) {
                const float white = 0.06F * (light.emission.r + light.emission.g + light.emission.b);
                sum.emission += (displayed(light.color + light.emission + white * white) - color) * share;
            }
            sum.coverage += share;
        }
        return sum;
    }

private:
    bool same_patch(std::uint32_t a, std::uint32_t b) const {
        if (a == b) { return true; }
        return b != no_triangle && stage_.triangles[a].instance == stage_.triangles[b].instance &&
               dot(stage_.face(a).normal, stage_.face(b).normal) > 0.85F;
    }

    // Barycentric, in the order of the face's corners, and not yet divided by their sum.
    vec3 weights_at(std::uint32_t triangle, vec2 sample) const {
        const vec3* points = &projection_.points[stage_.instances[stage_.triangles[triangle].instance].first_vertex];
        const auto [a, b, c] = stage_.face(triangle).corners;
        const auto area = [&](vec3 p, vec3 q) {
            return (p.x - sample.x) * (q.y - sample.y) - (p.y - sample.y) * (q.x - sample.x);
        };
        const vec3 weights(area(points[b], points[c]), area(points[c], points[a]), area(points[a], points[b]));
        return weights.x + weights.y + weights.z < 0 ? -weights : weights;
    }

    Radiance shade(std::uint32_t triangle, vec3 weights) {
        const std::uint32_t actor_index = stage_.triangles[triangle].instance;
        const PosedMesh::Instance& instance = stage_.instances[actor_index];
        const Mesh& mesh = *instance.piece.part->mesh;
        const Face& face = stage_.face(triangle);
        const Vertex& a = mesh.vertices[face.corners[0]];
        const Vertex& b = mesh.vertices[face.corners[1]];
        const Vertex& c = mesh.vertices[face.corners[2]];
        vec3 round_weights = weights * vec3(a.girth, b.girth, c.girth);
        round_weights /= round_weights.x + round_weights.y + round_weights.z;
        const auto blend = [&](vec2 p, vec2 q, vec2 r) {
            return vec2(dot(round_weights, vec3(p.x, q.x, r.x)), dot(weights, vec3(p.y, q.y, r.y)));
        };
        const vec3 position = mat3(a.position, b.position, c.position) * weights;
        const MeshPoint spot{
            .position = position,
            .normal = mesh.flat ? face.normal : unit_or(mat3(a.normal, b.normal, c.normal) * weights, face.normal),
            .wrap = blend(a.wrap, b.wrap, c.wrap),
            .face = &face,
            .in_model = transformed(instance.piece.transform, position),
            .openness = occlusion_.openness(actor_index, blend(a.probe, b.probe, c.probe))};
        return lighting_.shade(surface_at(instance, spot), spot, normalize(instance.normal_transform * face.normal));
    }

    const PosedMesh& stage_;
    Occlusion& occlusion_;
    Lighting lighting_;
    Projection projection_;
    TexelGrid<std::uint32_t> winners_;
};

void repaint(Painter& painter, const PosedMesh& stage, const SpriteCamera& camera, LastPicture& last) {
    const TexelRect area = painter.area();
    const TexelGrid<std::uint8_t> stale = stale_texels(last.instances, stage, camera, area);
    TexelGrid<PaintedTexel> texels(area.size());
    for_each_point(texels.bounds(), [&](TexelPoint p) {
        const TexelPoint before = p + area.corner() - last.area.corner();
        texels[p] = stale[p] == 0 && last.texels.contains(before) ? last.texels[before] : painter.paint(p);
    });
    last = {stage.instances, area, std::move(texels)};
}

Image with_halo(const TexelGrid<vec3>& glow) {
    TexelGrid<vec3> halo = glow;
    blur(halo, halo_radius);
    Image image(glow.size());
    for_each_point(glow.bounds(),
                   [&](TexelPoint p) { image.at(p.x, p.y) = packed(glow[p] + halo[p] * (1.0F - glow[p]) * 0.85F, 1); });
    return image;
}

// Drops the empty border.
NewAnimFrame trimmed(const NewAnimFrame& frame) {
    TexelRect used{frame.diffuse.width(), frame.diffuse.height(), 0, 0};
    for_each_point(TexelRect::of(frame.diffuse.size()), [&](TexelPoint p) {
        const bool glows = !frame.emissive.empty() && (frame.emissive.at(p.x, p.y) & 0xFCFCFC) != 0;
        if (!glows && alpha_of(frame.diffuse.at(p.x, p.y)) == 0) { return; }
        used = {std::min(used.left, p.x), std::min(used.top, p.y), std::max(used.right, p.x + 1),
                std::max(used.bottom, p.y + 1)};
    });
    if (used.empty()) { used = {0, 0, 1, 1}; }
    const auto cut = [&](const Image& image) {
        if (image.empty()) { return Image(); }
        Image part(used.size());
        copy_pixels(image.view().part(used), part.view());
        return part;
    };
    return {frame.offset + used.corner(), cut(frame.diffuse), cut(frame.teamcolor), cut(frame.emissive)};
}

} // namespace

NewAnimFrame draw_sprite(const PosedMesh& stage, Occlusion& occlusion, const SpriteCamera& camera, LastPicture* last) {
    Painter painter(stage, occlusion, camera);
    const Size size = painter.area().size();
    if (last) { repaint(painter, stage, camera, *last); }
    NewAnimFrame frame{.offset = painter.area().corner(), .diffuse = Image(size)};
    TexelGrid<vec3> glow;
    for_each_point(TexelRect::of(size), [&](TexelPoint p) {
        const PaintedTexel sum = last ? last->texels[p] : painter.paint(p);
        const float coverage = sum.coverage;
        if (coverage == 0) { return; }
        frame.diffuse.at(p.x, p.y) = packed(sum.color / coverage, coverage * stage.opacity);
        if (sum.team > 0) {
            if (frame.teamcolor.empty()) { frame.teamcolor = Image(size, opaque(0)); }
            frame.teamcolor.at(p.x, p.y) = packed(vec3(sum.team / coverage), 1);
        }
        if (sum.emission != vec3(0)) {
            if (glow.empty()) { glow = TexelGrid<vec3>(size, vec3(0)); }
            glow[p] = sum.emission * stage.opacity;
        }
    });
    if (!glow.empty()) { frame.emissive = with_halo(glow); }
    return trimmed(frame);
}

} // namespace craterline::models
