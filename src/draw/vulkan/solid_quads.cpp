// A solid scene in five passes: the shadow maps, what is opaque with the sky behind it, what is translucent, the
// billboards, and the edges. All its art and records must be on the device at once.
#include <bit>

#include "draw/solid/solid_scene.hpp"
#include "draw/vulkan/quads.hpp"

namespace craterline::gpu {
namespace {

using solid::Finish;
using solid::MeshDraw;
using Depth = PipelineState::Depth;
using Words = glm::uvec4;

Words bits_of(vec4 numbers) { return floatBitsToUint(numbers); }

class SolidRecorder {
public:
    SolidRecorder(CommandRecorder& recorder, const solid::Scene& scene)
        : recorder_(recorder),
          scene_(scene),
          shadow_areas_{ScreenRect::of(scene.shadows[0].size),
                        ScreenRect::at({0, scene.shadows[0].size.height}, scene.shadows[1].size)} {}

    void add(ScreenRect area) {
        recorder_.prepare_depths({std::max(shadow_areas_[0].right, shadow_areas_[1].right), shadow_areas_[1].bottom});
        upload();
        recorder_.clear_depths();
        for (std::uint32_t i = 0; i < shadow_areas_.size(); ++i) {
            recorder_.aim_at(shadow_areas_[i]);
            add_draws(scene_.shadows[i].casters, casters_[i], {Pass::shadow, true}, i);
        }
        recorder_.keep_shadows();
        recorder_.aim_at(area);
        const ScreenRect whole = ScreenRect::of(area.size());
        add_draws(scene_.opaque, opaque_, {Pass::solid, true});
        recorder_.use("Sky", words_of(address_), {Pass::solid, false, Depth::same});
        recorder_.add({whole});
        if (!scene_.billboards.empty()) { recorder_.keep_depths(); }
        add_draws(scene_.translucent, translucent_, {Pass::solid, true, Depth::only_depth});
        add_draws(scene_.translucent, translucent_, {Pass::solid, true, Depth::same});
        add_billboards(whole);
        recorder_.keep_backdrop({&whole, 1});
        recorder_.use("Edges");
        recorder_.add({whole});
    }

private:
    struct Recorded {
        std::uint32_t record, corners;
    };

    // A submission on the way ends the stream and may cost art its place, so all is then looked for again.
    void upload() {
        constexpr int most_rounds = 5;
        for (int round = 0; round < most_rounds; ++round) {
            const std::size_t before = recorder_.submissions();
            for (std::size_t i = 0; i < casters_.size(); ++i) { record(scene_.shadows[i].casters, casters_[i]); }
            record(scene_.opaque, opaque_);
            record(scene_.translucent, translucent_);
            record_billboards();
            record_scene();
            if (recorder_.submissions() == before) { return; }
        }
        refuse();
    }

    [[noreturn]] static void refuse() {
        throw std::runtime_error("this first-person picture needs a larger --art-budget");
    }

    template <class Value>
    std::uint32_t in_atlas(Atlas::Key key, std::span<const Value> values) {
        if (const std::optional<std::uint32_t> known = recorder_.find_in_atlas(key)) { return *known; }
        const std::size_t words = values.size_bytes() / sizeof(std::uint32_t);
        if (words > recorder_.atlas_room() / 2) { refuse(); }
        const CommandRecorder::Room room = recorder_.add_to_atlas(key, words);
        std::memcpy(room.words.data(), values.data(), values.size_bytes());
        return room.address;
    }
    std::uint32_t in_atlas(const solid::Texture& texture) {
        return in_atlas(key_of(texture.serial()), texture.texels());
    }

    template <class Values>
    std::uint32_t in_stream(const Values& values) {
        const std::span all(values);
        const CommandRecorder::Room room = recorder_.add_to_stream(all.size_bytes() / sizeof(std::uint32_t));
        std::memcpy(room.words.data(), all.data(), all.size_bytes());
        return room.address;
    }

    void record(std::span<const MeshDraw> draws, std::vector<Recorded>& recorded) {
        recorded.clear();
        for (const MeshDraw& draw : draws) {
            constexpr std::uint32_t vertex_words = 7;
            static_assert(sizeof(solid::Vertex) == vertex_words * sizeof(std::uint32_t));
            const solid::Mesh& mesh = *draw.mesh;
            const Finish& finish = draw.finish;
            const glm::mat3x4 rows = transpose(draw.transform);
            const std::array record{
                bits_of(rows[0]), bits_of(rows[1]), bits_of(rows[2]),
                Words(in_atlas(key_of(mesh.serial), std::span(mesh.vertices)) + vertex_words * draw.range.first_vertex,
                      finish.texture ? in_atlas(*finish.texture) : 0, finish.texture ? finish.texture->side() : 0,
                      std::bit_cast<std::uint32_t>(finish.scroll)),
                Words(finish.plain, finish.accent, finish.sheen,
                      finish.gloss | finish.metal << 8 | finish.flags << 16)};
            const std::uint32_t corners = in_atlas(key_of(mesh.serial, 1), std::span(mesh.corners));
            recorded.push_back({in_stream(record), corners + draw.range.first_corner});
        }
    }

    void record_billboards() {
        billboards_.clear();
        for (const solid::Billboard& billboard : scene_.billboards) {
            const BillboardImage& image = *billboard.image;
            const std::uint32_t texels = in_atlas(key_of(image.serial), std::span(image.row(0), image.size.area()));
            billboards_.push_back(
                in_stream(std::array{Words(texels, image.size.width, image.size.height, billboard.keep)}));
        }
    }

    // In the order of Solid.hlsli.
    void record_scene() {
        const solid::GroundMap& ground = scene_.ground;
        const std::span texels(ground.texels, ground.level_texels() * (solid::GroundMap::levels - ground.first_level));
        const std::size_t band_texels = Size{ground.side + 1, solid::GroundMap::band_rows}.area();
        std::vector<std::uint32_t> bands(ground.bands.size());
        for (std::size_t i = 0; i < bands.size(); ++i) {
            const std::span rest = texels.subspan(i * band_texels);
            bands[i] = in_atlas(key_of(ground.bands[i]), rest.first(std::min(rest.size(), band_texels)));
        }
        const solid::Lens& lens = scene_.lens;
        const solid::Atmosphere& air = scene_.air;
        const Image& light = scene_.light.texels;
        std::vector<Words> vectors;
        for (const vec4 numbers : {vec4(lens.eye, lens.focal_length),
                                   {lens.right, 0},
                                   {lens.down, 0},
                                   {lens.ahead, 0},
                                   {air.zenith, air.cover},
                                   {air.haze, air.stars},
                                   {air.cloud, 0},
                                   {air.hills, 0},
                                   {air.sunlight, 0},
                                   {air.skylight, 0},
                                   {air.bounce, 0},
                                   {air.wind, air.ripples}}) {
            vectors.push_back(bits_of(numbers));
        }
        vectors.emplace_back(in_atlas(*air.noise), air.noise->side(), 0, 0);
        vectors.emplace_back(in_stream(bands), ground.side, ground.first_level, 0);
        vectors.emplace_back(light.empty() ? 0 : in_stream(light.pixels()), light.width(), light.height(), 0);
        vectors.push_back(bits_of({scene_.light.corner, 0, 0}));
        for (std::size_t i = 0; i < shadow_areas_.size(); ++i) {
            const solid::ShadowMap& map = scene_.shadows[i];
            const ScreenRect area = shadow_areas_[i];
            vectors.push_back(bits_of({map.corner, map.density, map.reach}));
            vectors.emplace_back(area.left, area.top, area.right, area.bottom);
        }
        address_ = in_stream(vectors);
    }

    // By pipeline, so that it seldom changes.
    void add_draws(std::span<const MeshDraw> draws, std::span<const Recorded> recorded, PipelineState state,
                   std::uint32_t map = 0) {
        constexpr int kinds = 8;
        const auto kind_of = [](const MeshDraw& draw) {
            return (draw.finish.flags & (Finish::is_two_sided | Finish::is_cut_out)) |
                   (determinant(mat3(draw.transform)) < 0 ? 1 : 0);
        };
        std::array<std::vector<std::size_t>, kinds> by_kind;
        for (std::size_t i = 0; i < draws.size(); ++i) { by_kind[kind_of(draws[i])].push_back(i); }
        for (int kind = 0; kind < kinds; ++kind) {
            if (by_kind[kind].empty()) { continue; }
            state.is_mirrored = (kind & 1) != 0;
            state.is_two_sided = (kind & Finish::is_two_sided) != 0;
            const char* const face = (kind & Finish::is_cut_out) != 0 ? "CutOutFace" : "Face";
            recorder_.use(state.pass == Pass::shadow ? "Caster" : face, words_of(address_, map), state);
            for (const std::size_t i : by_kind[kind]) {
                recorder_.add_mesh(recorded[i].corners, draws[i].range.corner_count, recorded[i].record);
            }
        }
    }

    void add_billboards(ScreenRect whole) {
        for (std::size_t i = 0; i < billboards_.size(); ++i) {
            const solid::Billboard& billboard = scene_.billboards[i];
            const Words mapping = bits_of({billboard.origin, billboard.step});
            const Words depths = bits_of({billboard.depth, billboard.softness, 0, 0});
            if (i == 0) { recorder_.use("Billboard"); }
            recorder_.add(
                {billboard.area.clipped(whole), words_of(mapping.x, mapping.y, mapping.z, mapping.w, billboards_[i],
                                                         billboard.overlay_color, depths.x, depths.y)});
        }
    }

    CommandRecorder& recorder_;
    const solid::Scene& scene_;
    std::array<ScreenRect, 2> shadow_areas_;
    std::array<std::vector<Recorded>, 2> casters_;
    std::vector<Recorded> opaque_, translucent_;
    std::vector<std::uint32_t> billboards_;
    std::uint32_t address_ = 0; // of the scene
};

} // namespace

void add_solid(CommandRecorder& recorder, const solid::Scene& scene, ScreenRect area) {
    SolidRecorder(recorder, scene).add(area);
}

} // namespace craterline::gpu
