// Draws a scene in four steps:
// 1. Rasterise the nearest face at each sample. A pixel has one or more blocks of 2 by 2 samples, enough that there are
//    about three blocks to a map pixel, so that fine patterns are averaged and do not shimmer.
// 2. Make one fragment for each smooth patch in a block. Edges then have four samples for little more than one shade.
// 3. Sort the fragments by instance, and shade them in vectors that share one material.
// 4. Sum them into their pixels, and spread what glows into a halo.
#include "draw/mesh/mesh_sprite.hpp"

#include <bit>
#include <numeric>

#include "base/math/blur.hpp"
#include "draw/mesh/fragments.hpp"

namespace craterline::models {
namespace {

constexpr float halo_width = 1.75F; // map pixels

// So that no model and no zoom can ask for more than about 200 MB.
float affordable_density(const MeshScene& scene, float wanted) {
    constexpr float longest_side = 1536;
    Bounds bounds;
    bounds.add(vec3(0, 0, scene.ground));
    for (const MeshInstance& instance : scene.instances) {
        bounds.add(instance.mesh->bounds.moved(instance.transform));
    }
    return std::min(wanted, longest_side / std::max(length(bounds.size()), 1.0F));
}

Pixel packed(vec3 color, float alpha) {
    const auto byte = [](float value) { return round_to_int(saturate(value) * 255); };
    return rgba(byte(color.r), byte(color.g), byte(color.b), byte(alpha));
}

template <class Value>
TexelGrid<Value> softened(TexelGrid<Value> grid, float width) {
    return box_blurred(box_blurred(std::move(grid), vec2(width)), vec2(width));
}

class BodyPainter {
public:
    BodyPainter(const MeshScene& scene, const SpriteCamera& camera, Quality quality)
        : scene_(scene),
          camera_(camera),
          quality_(quality),
          blocks_(quality == Quality::draft ? 1 : std::min(-floor_to_int(-blocks_a_map_pixel / camera.density), 3)),
          samples_(2.0F * static_cast<float>(blocks_) * camera.density),
          projected_(scene,
                     scaling({samples_, samples_, 1}) * mat4(view_from(camera.towards_eye()) * camera.model_to_world()),
                     static_cast<int>(halo_width * samples_) + 2 * blocks_, 2 * blocks_),
          sums_({projected_.area.width() / (2 * blocks_), projected_.area.height() / (2 * blocks_)}) {}

    MeshSprite paint() {
        constexpr float finest_shadows = 3;
        const std::vector<Fragment> fragments = by_instance(find_fragments(find_faces()));
        const SceneLights lights(scene_, camera_, std::min(samples_ / 2, finest_shadows));
        const auto batch = std::make_unique<FragmentBatch>();
        for (std::span rest(fragments); !rest.empty(); rest = rest.subspan(batch->count)) {
            const std::uint32_t index = rest.front().face >> face_bits;
            const MeshInstance& instance = scene_.instances[index];
            const Material& material = *instance.material;
            fill(*batch, rest, index);
            const bool is_plain = material.pattern == Pattern::none || quality_ == Quality::draft;
            shade(instance, is_plain ? nullptr : &PatternTile::of(material.pattern, material.cell), lights, *batch);
            add_up(*batch, rest);
        }
        return picture();
    }

private:
    static constexpr float blocks_a_map_pixel = 2.9F;

    struct Fragment {
        std::uint32_t face, pixel;
        std::uint16_t x, y;   // of its block's first sample
        std::uint8_t samples; // a bit for each that it covers
    };
    // Each is multiplied by the share of the pixel that it covers.
    struct Sum {
        vec3 color{0}, glow{0};
        float coverage = 0, brightness = 0, team = 0; // the last is the brightness that takes the player's colour
    };

    const Face& face_of(std::uint32_t face) const {
        return scene_.instances[face >> face_bits].mesh->faces[face & (most_faces_in_a_mesh - 1)];
    }

    TexelGrid<std::uint32_t> find_faces() const {
        DepthBuffer buffer(projected_.area.size(), 0, DepthBuffer::Keeps::faces);
        // Starting from the ground's own nearness hides whatever is buried.
        const float sine = std::sin(camera_.elevation);
        const float cosine = std::cos(camera_.elevation);
        for (int y = 0; y < projected_.area.height(); ++y) {
            const float down = (static_cast<float>(projected_.area.top + y) + 0.5F) / samples_;
            std::fill_n(&buffer.nearness[{0, y}], projected_.area.width(), (scene_.ground + down * cosine) / sine);
        }
        rasterise(scene_, projected_, buffer);
        return std::move(buffer.faces);
    }

    bool same_patch(std::uint32_t a, std::uint32_t b) const {
        constexpr float least_alignment = 0.85F;
        return a == b || ((a ^ b) >> face_bits == 0 && dot(face_of(a).normal, face_of(b).normal) > least_alignment);
    }

    void add_patches(std::array<std::uint32_t, 4> found, Fragment block, std::vector<Fragment>& fragments) const {
        for (int first = 0; first < 4; ++first) {
            if (found[first] == no_face) { continue; }
            block.face = found[first];
            block.samples = 1 << first;
            for (int i = first + 1; i < 4; ++i) {
                if (!same_patch(block.face, found[i])) { continue; }
                block.samples |= 1 << i;
                found[i] = no_face;
            }
            fragments.push_back(block);
        }
    }

    std::vector<Fragment> find_fragments(const TexelGrid<std::uint32_t>& faces) const {
        std::vector<Fragment> fragments;
        fragments.reserve(projected_.area.size().area() / 6);
        for (int y = 0; y < projected_.area.height(); y += 2) {
            const std::uint32_t* const upper = &faces[{0, y}];
            const std::uint32_t* const lower = &faces[{0, y + 1}];
            for (int x = 0; x < projected_.area.width(); x += 2) {
                if ((upper[x] & upper[x + 1] & lower[x] & lower[x + 1]) == no_face) { continue; }
                const auto pixel = static_cast<std::uint32_t>(sums_.index_of({x / (2 * blocks_), y / (2 * blocks_)}));
                add_patches({upper[x], upper[x + 1], lower[x], lower[x + 1]},
                            {0, pixel, static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(y), 0}, fragments);
            }
        }
        return fragments;
    }

    std::vector<Fragment> by_instance(const std::vector<Fragment>& fragments) const {
        std::vector<std::uint32_t> starts(scene_.instances.size() + 1);
        for (const Fragment& fragment : fragments) { ++starts[(fragment.face >> face_bits) + 1]; }
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        std::vector<Fragment> sorted(fragments.size());
        for (const Fragment& fragment : fragments) { sorted[starts[fragment.face >> face_bits]++] = fragment; }
        return sorted;
    }

    // The patch's centre may lie off its first face, but that face's own sample cannot.
    static vec3 weights_of(const Fragment& fragment, const Face& face, const vec3* points) {
        const unsigned bits = fragment.samples;
        const auto count = [](unsigned some) { return static_cast<float>(0x4332322132212110U >> 4 * some & 7); };
        const vec2 corner = vec2(fragment.x, fragment.y) + 0.5F;
        const vec3 weights = weights_in(face, points, corner + vec2(count(bits & 10), count(bits & 12)) / count(bits));
        if (std::min({weights.x, weights.y, weights.z}) >= 0) { return weights; }
        const int first = std::countr_zero(bits);
        const vec3 own = max(weights_in(face, points, corner + vec2(first & 1, first >> 1)), 1e-9F);
        return own / (own.x + own.y + own.z);
    }

    static float openness_at(const MeshInstance& instance, const Face& face, vec3 weights, vec2 probe) {
        const Mesh& mesh = *instance.mesh;
        if (instance.openness.empty()) { return 0.9F; }
        const std::uint8_t* values = instance.openness.data();
        if (mesh.probe_columns == 0) {
            // A corner that is sunk into another part must not blacken the whole of a large face.
            constexpr float least = 0.4F;
            const auto [a, b, c] = face.corners;
            return mix(least, 1, dot(weights, vec3(values[a], values[b], values[c])) / 255);
        }
        const int column = std::clamp(static_cast<int>(probe.x), 0, mesh.probe_columns - 2);
        const int row = std::clamp(static_cast<int>(probe.y), 0, mesh.probe_rows - 2);
        values += row * mesh.probe_columns + column;
        const auto line = [&](int first) { return mix(values[first], values[first + 1], probe.x - column); };
        return mix(line(0), line(mesh.probe_columns), probe.y - row) / 255;
    }

    static void put(FragmentBatch::Rows& rows, int index, vec3 value) {
        for (int axis = 0; axis < 3; ++axis) { rows[axis][index] = value[axis]; }
    }

    static void fill_textures(FragmentBatch& batch, int i, const MeshInstance& instance, const Face& face, vec3 weights,
                              const vec3* points) {
        const Material& material = *instance.material;
        const std::vector<vec3>& colors = instance.mesh->colors;
        const float area = 4 * texture_area_of(*instance.mesh, face, points); // of a block
        const auto sampled = [&](const std::optional<Texture>& texture) {
            return texture ? vec3(texture->at({batch.around[i], batch.along[i]}, area)) : vec3(1);
        };
        const auto linear = [](vec3 stored) { return stored * stored * (0.76F + 0.24F * stored); };
        const auto [a, b, c] = face.corners;
        const vec3 of_vertices = colors.empty() ? vec3(1) : mat3(colors[a], colors[b], colors[c]) * weights;
        put(batch.color_factor, i, linear(sampled(material.color_texture)) * of_vertices);
        put(batch.emission_factor, i, linear(sampled(material.emission_texture)));
        const vec3 finish = sampled(material.metal_roughness_texture);
        batch.roughness_factor[i] = finish.g;
        batch.metal_factor[i] = finish.b;
    }

    // With the first of the fragments, as far as they are of that instance.
    void fill(FragmentBatch& batch, std::span<const Fragment> fragments, std::uint32_t index) const {
        const MeshInstance& instance = scene_.instances[index];
        const Mesh& mesh = *instance.mesh;
        const Material& material = *instance.material;
        const vec3* const points = &projected_.points[projected_.first_points[index]];
        const vec3 eye = material.is_two_sided
                             ? inverse(mat3(instance.transform)) * (camera_.towards_eye() * camera_.model_to_world())
                             : vec3(0);
        batch.is_textured = material.color_texture || material.emission_texture || material.metal_roughness_texture ||
                            !mesh.colors.empty();
        const int most = std::min<int>(FragmentBatch::most, static_cast<int>(fragments.size()));
        int i = 0;
        for (; i < most && fragments[i].face >> face_bits == index; ++i) {
            const Face& face = mesh.faces[fragments[i].face & (most_faces_in_a_mesh - 1)];
            const vec3 weights = weights_of(fragments[i], face, points);
            const Vertex& a = mesh.vertices[face.corners[0]];
            const Vertex& b = mesh.vertices[face.corners[1]];
            const Vertex& c = mesh.vertices[face.corners[2]];
            vec3 round_weights = weights * vec3(a.girth, b.girth, c.girth);
            round_weights *= 1 / (round_weights.x + round_weights.y + round_weights.z);
            const float side = dot(face.normal, eye) < 0 ? -1 : 1;
            put(batch.position, i, mat3(a.position, b.position, c.position) * weights);
            put(batch.normal, i, side * (mesh.flat ? face.normal : mat3(a.normal, b.normal, c.normal) * weights));
            put(batch.face_normal, i, side * face.normal);
            batch.around[i] = dot(round_weights, vec3(a.wrap.x, b.wrap.x, c.wrap.x));
            batch.along[i] = dot(weights, vec3(a.wrap.y, b.wrap.y, c.wrap.y));
            batch.edge[i] = face.edge;
            batch.openness[i] = openness_at(instance, face, weights,
                                            {dot(round_weights, vec3(a.probe.x, b.probe.x, c.probe.x)),
                                             dot(weights, vec3(a.probe.y, b.probe.y, c.probe.y))});
            if (batch.is_textured) { fill_textures(batch, i, instance, face, weights, points); }
        }
        batch.count = i;
    }

    void add_up(const FragmentBatch& batch, std::span<const Fragment> fragments) {
        const float of_a_sample = 0.25F / static_cast<float>(blocks_ * blocks_);
        for (int i = 0; i < batch.count; ++i) {
            const unsigned bits = fragments[i].samples;
            const float share =
                of_a_sample * static_cast<float>((bits & 1) + (bits >> 1 & 1) + (bits >> 2 & 1) + (bits >> 3));
            const vec3 color = vec3(batch.color[0][i], batch.color[1][i], batch.color[2][i]) * share;
            const float brightness = std::max({color.r, color.g, color.b});
            Sum& sum = sums_.values()[fragments[i].pixel];
            sum.color += color;
            sum.glow += vec3(batch.glow[0][i], batch.glow[1][i], batch.glow[2][i]) * share;
            sum.coverage += share;
            sum.brightness += brightness;
            sum.team += brightness * batch.team[i];
        }
    }

    Image halo_of(TexelRect glowing) const {
        constexpr float strength = 0.85F;
        const float width = halo_width * camera_.density;
        const TexelRect area = glowing.grown(static_cast<int>(width) + 2).clipped(sums_.bounds());
        TexelGrid<vec3> glow(area.size());
        for_each_point(area, [&](TexelPoint p) { glow[p - area.corner()] = sums_[p].glow * scene_.opacity; });
        const TexelGrid<vec3> halo = softened(glow, width);
        Image image(sums_.size(), opaque(0));
        for_each_point(glow.bounds(), [&](TexelPoint p) {
            image.at(area.left + p.x, area.top + p.y) = packed(glow[p] + halo[p] * (1.0F - glow[p]) * strength, 1);
        });
        return image;
    }

    MeshSprite picture() const {
        MeshSprite sprite{.corner = {projected_.area.left / (2 * blocks_), projected_.area.top / (2 * blocks_)},
                          .density = camera_.density,
                          .diffuse = Image(sums_.size())};
        TexelRect glowing{sums_.size().width, sums_.size().height, 0, 0};
        for_each_point(sums_.bounds(), [&](TexelPoint p) {
            const Sum& sum = sums_[p];
            if (sum.coverage == 0) { return; }
            sprite.diffuse.at(p.x, p.y) = packed(sum.color * (1 / sum.coverage), sum.coverage * scene_.opacity);
            if (sum.team > 0) {
                if (sprite.teamcolor.empty()) { sprite.teamcolor = Image(sums_.size(), opaque(0)); }
                sprite.teamcolor.at(p.x, p.y) = packed(vec3(sum.team / sum.brightness), 1);
            }
            if (sum.glow != vec3(0)) {
                glowing = {std::min(glowing.left, p.x), std::min(glowing.top, p.y), std::max(glowing.right, p.x + 1),
                           p.y + 1};
            }
        });
        if (!glowing.empty()) { sprite.emissive = halo_of(glowing); }
        return sprite;
    }

    const MeshScene& scene_;
    const SpriteCamera& camera_;
    Quality quality_;
    int blocks_;    // along a pixel's side
    float samples_; // to a map pixel
    ProjectedScene projected_;
    TexelGrid<Sum> sums_;
};

} // namespace

MeshSprite draw_body(const MeshScene& scene, const SpriteCamera& camera, Quality quality) {
    SpriteCamera affordable = camera;
    affordable.density = affordable_density(scene, camera.density);
    return BodyPainter(scene, affordable, quality).paint();
}

// The scene is flattened along the sun's rays. A sharp copy gives the outline, and a wide blur that also reaches the
// sunny side seats the model on the ground.
MeshSprite draw_shadow(const MeshScene& scene, const SpriteCamera& camera) {
    // map pixels
    constexpr float sharp_width = 1.5F;
    constexpr float soft_width = 3.5F;
    constexpr float finest_density = 2;
    constexpr float sharp_strength = 1.15F;
    constexpr float soft_strength = 0.9F;
    const float density = affordable_density(scene, std::min(camera.density, finest_density));
    const int grain = density < 1 ? 3 : 2; // samples along a pixel's side
    const float samples = density * static_cast<float>(grain);
    mat4 flatten(1);
    // A flyer's shadow would otherwise land far to one side of it.
    flatten[2] = {vec2(0.5F, -0.36F) * (scene.ground < 0 ? 0.2F : 1.0F), 1, 0};
    const mat4 to_screen = scaling({samples, samples, 1}) *
                           translation({0, -scene.ground * std::cos(camera.elevation), 0}) *
                           scaling({1, -std::sin(camera.elevation), 1});
    const ProjectedScene projected(
        scene, to_screen * flatten * translation({0, 0, -scene.ground}) * mat4(camera.model_to_world()),
        static_cast<int>(soft_width * samples) + grain, grain);
    DepthBuffer heights(projected.area.size(), 0, DepthBuffer::Keeps::depth);
    rasterise(scene, projected, heights);

    TexelGrid<float> covered({projected.area.width() / grain, projected.area.height() / grain}, 0);
    const float share = 1 / static_cast<float>(grain * grain);
    for (int y = 0; y < projected.area.height(); ++y) {
        const float* height = &heights.nearness[{0, y}];
        for (float& pixel : std::span(&covered[{0, y / grain}], covered.size().width)) {
            for (int i = 0; i < grain; ++i) { pixel += *height++ > 0 ? share : 0; }
        }
    }
    const TexelGrid<float> sharp = softened(covered, sharp_width * density);
    const TexelGrid<float> soft = softened(covered, soft_width * density);
    MeshSprite sprite{{projected.area.left / grain, projected.area.top / grain}, density, Image(covered.size())};
    for_each_point(covered.bounds(), [&](TexelPoint p) {
        const float depth = saturate(std::max(sharp_strength * sharp[p], soft_strength * soft[p]));
        sprite.diffuse.at(p.x, p.y) = rgba(0, 0, 0, round_to_int(255 * depth * scene.opacity));
    });
    return sprite;
}

} // namespace craterline::models
