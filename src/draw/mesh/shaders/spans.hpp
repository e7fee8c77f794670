// Included once for each instruction set, by mesh_vector.cpp.
#if defined(CRATERLINE_SPANS) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_SPANS
#undef CRATERLINE_SPANS
#else
#define CRATERLINE_SPANS
#endif

#include "draw/mesh/rasteriser.hpp"
#include "draw/mesh/shaders/float_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::models::HWY_NAMESPACE {

// Scan conversion. Most faces are slivers, so walking their edges beats testing their boxes.

// The first sample whose centre lies beyond `edge`, which is positive.
HWY_INLINE int first_after(float edge) { return static_cast<int>(edge + 0.5F); } // NOLINT(bugprone-incorrect-roundings)

// Always measured from its upper end, so that the faces on both sides of an edge agree and leave no crack.
struct Edge {
    HWY_INLINE Edge(vec3 upper, vec3 lower)
        : x(upper.x), y(upper.y), slope((lower.x - upper.x) / std::max(lower.y - upper.y, 1e-6F)) {}
    HWY_INLINE int column_at(float row) const { return first_after(x + slope * (row - y)); }

    float x, y, slope;
};

struct Span {
    TexelPoint first;
    int count;
    float nearness, slope; // at the first sample, and from each to the next
};

// `area` is twice the face's, and negative if it runs anticlockwise.
template <class Draw>
HWY_INLINE void scan(vec3 a, vec3 b, vec3 c, float area, const Draw& draw) {
    const int top = first_after(std::min({a.y, b.y, c.y}));
    const int bottom = first_after(std::max({a.y, b.y, c.y}));
    if (top == bottom || first_after(std::min({a.x, b.x, c.x})) == first_after(std::max({a.x, b.x, c.x}))) { return; }
    const vec3 ab = b - a;
    const vec3 ac = c - a;
    const vec2 slope = vec2(ab.z * ac.y - ac.z * ab.y, ac.z * ab.x - ab.z * ac.x) / area;
    if (b.y < a.y) { std::swap(a, b); }
    if (c.y < b.y) { std::swap(b, c); }
    if (b.y < a.y) { std::swap(a, b); }
    const Edge longest(a, c);
    const Edge upper(a, b);
    const Edge lower(b, c);
    const int middle = first_after(b.y);
    for (int y = top; y < bottom; ++y) {
        const float row = static_cast<float>(y) + 0.5F;
        const int one = longest.column_at(row);
        const int other = (y < middle ? upper : lower).column_at(row);
        const int left = std::min(one, other);
        draw(Span{{left, y},
                  std::abs(one - other),
                  a.z + slope.x * (static_cast<float>(left) + 0.5F - a.x) + slope.y * (row - a.y),
                  slope.x});
    }
}

// Spans are short, and a wider vector would only wait longer for the last one's store.
struct SpanDrawer {
    using Tag = hn::CappedTag<float, 8>;
    using FaceTag = hn::RebindToUnsigned<Tag>;

    HWY_INLINE void operator()(const Span& span) const {
        constexpr int width = static_cast<int>(hn::MaxLanes(Tag()));
        const Tag tag;
        float* const nearness = &buffer.nearness[span.first];
        for (int i = 0; i < span.count; i += width) {
            const auto steps = hn::Add(lane_numbers, hn::Set(tag, static_cast<float>(i)));
            const auto here = hn::Add(hn::Set(tag, span.nearness), hn::Mul(hn::Set(tag, span.slope), steps));
            const auto before = hn::LoadU(tag, nearness + i);
            const auto wins =
                hn::And(hn::Gt(here, before), hn::Lt(steps, hn::Set(tag, static_cast<float>(span.count))));
            hn::StoreU(hn::IfThenElse(wins, here, before), tag, nearness + i);
            if (faces == nullptr) { continue; }
            std::uint32_t* const winners = faces + buffer.nearness.index_of(span.first) + i;
            hn::StoreU(hn::IfThenElse(hn::RebindMask(FaceTag(), wins), hn::Set(FaceTag(), face),
                                      hn::LoadU(FaceTag(), winners)),
                       FaceTag(), winners);
        }
    }

    hn::Vec<Tag> lane_numbers;
    DepthBuffer& buffer;
    std::uint32_t* faces;
    std::uint32_t face;
};

// For a material with holes: each sample is a span of its own, if the texture is solid there.
struct CutOutDrawer {
    void operator()(const Span& span) const {
        const Mesh& mesh = *instance.mesh;
        const float area = texture_area_of(mesh, face, points);
        for (int i = 0; i < span.count; ++i) {
            const TexelPoint at{span.first.x + i, span.first.y};
            const vec3 weights = weights_in(face, points, vec2(at.x, at.y) + 0.5F);
            vec2 place(0);
            for (int corner = 0; corner < 3; ++corner) {
                place += mesh.vertices[face.corners[corner]].wrap * weights[corner];
            }
            if (texture.at(place, area).a >= instance.material->least_alpha) {
                solid({at, 1, span.nearness + span.slope * static_cast<float>(i), 0});
            }
        }
    }

    const SpanDrawer& solid;
    const MeshInstance& instance;
    const Texture& texture;
    const Face& face;
    const vec3* points;
};

inline void rasterise_scene(const MeshScene& scene, const ProjectedScene& projected, DepthBuffer& buffer) {
    constexpr float least_area = 1e-6F;
    const bool is_for_shadows = buffer.faces.empty();
    SpanDrawer drawer{hn::Iota(SpanDrawer::Tag(), 0), buffer, is_for_shadows ? nullptr : buffer.faces.values().data(),
                      0};
    for (std::uint32_t index = 0; index < scene.instances.size(); ++index) {
        const MeshInstance& instance = scene.instances[index];
        const Material& material = *instance.material;
        if (is_for_shadows && !material.shadow) { continue; }
        const vec3* const points = projected.points.data() + projected.first_points[index];
        const float outwards = determinant(mat3(instance.transform)) > 0 ? -1 : 1;
        drawer.face = index << face_bits;
        for (const Face& face : instance.mesh->faces) {
            const vec3 a = points[face.corners[0]];
            const vec3 b = points[face.corners[1]];
            const vec3 c = points[face.corners[2]];
            const float area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
            const bool shows = (material.is_two_sided ? std::abs(area) : area * outwards) > least_area;
            if (shows && material.least_alpha > 0 && material.color_texture) {
                scan(a, b, c, area, CutOutDrawer{drawer, instance, *material.color_texture, face, points});
            } else if (shows) {
                scan(a, b, c, area, drawer);
            }
            ++drawer.face;
        }
    }
}

} // namespace craterline::models::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
