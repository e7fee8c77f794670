#include "model/clip_effects.hpp"

#include <numeric>

#include "base/math/dice.hpp"
#include "draw/mesh/sprite_camera.hpp"

namespace craterline::models {
namespace {

// Sizes are divided by, and a model of glTF may be flat.
constexpr float least_extent = 0.01F;

// A large piece with the small ones that sit on it, which move as one.
struct Chunk {
    Bounds bounds;
    std::uint32_t seed = 0;
    float bulk = 0; // its size over the whole model's
};

struct Anatomy {
    Bounds whole;
    std::vector<Bounds> bounds; // of each piece
    std::vector<Chunk> chunks;  // of each piece
};

// The indices of the pieces, by rising key; the file's order settles ties.
template <class Key>
std::vector<std::size_t> order_by(const ModelPose& pose, Key key) {
    std::vector<std::size_t> order(pose.pieces.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t i) { return std::pair(key(i), i); });
    return order;
}

Anatomy dissect(const ModelPose& pose) {
    Anatomy body;
    for (const Piece& piece : pose.pieces) {
        body.bounds.push_back(bounds_of(piece));
        body.whole.add(body.bounds.back());
    }
    body.whole.add(body.whole.low + least_extent);
    const auto volume = [&](std::size_t i) {
        const vec3 size = body.bounds[i].size();
        return size.x * size.y * size.z;
    };
    const auto bulk = [&](std::size_t i) { return length(body.bounds[i].size()) / length(body.whole.size()); };
    const auto order = order_by(pose, [&](std::size_t i) { return -volume(i); });
    body.chunks.resize(order.size());
    for (const std::size_t i : order) {
        body.chunks[i] = {body.bounds[i], pose.pieces[i].seed, bulk(i)};
        if (bulk(i) > 0.14F) { continue; }
        // The last match is the smallest piece that can carry this one.
        for (const std::size_t host : order) {
            if (volume(host) <= 4 * volume(i)) { break; }
            if (body.bounds[host].distance_to(body.bounds[i].centre()) < 0.8F) { body.chunks[i] = body.chunks[host]; }
        }
    }
    return body;
}

void change(Piece& piece, const mat4& by) { piece.transform = by * piece.transform; }

void add_beam(const Model& model, vec3 from, vec3 to, float width, ModelPose& pose) {
    const vec3 along = normalize(to - from);
    const vec3 side = unit_or(cross(along, vec3(0, 0, 1)), {1, 0, 0});
    const mat3 axes(side * width, cross(along, side) * width, (to - from) / beam_length);
    pose.pieces.push_back({&model.beam, 9001, translation((from + to) / 2.0F) * mat4(axes)});
}

// Posts, rails and braces around the site, `height` tall.
void add_scaffold(const Model& model, const Bounds& site, float height, ModelPose& pose) {
    constexpr float storey = 10;
    const vec2 low = vec2(site.centre()) - vec2(site.size()) * 0.46F;
    const vec2 high = vec2(site.centre()) + vec2(site.size()) * 0.46F;
    const std::array corners{low, vec2(high.x, low.y), high, vec2(low.x, high.y), low};
    for (int side = 0; side < 4; ++side) {
        const int bays = std::max(round_to_int(distance(corners[side], corners[side + 1]) / 18), 1);
        for (int bay = 0; bay < bays; ++bay) {
            const vec2 a = mix(corners[side], corners[side + 1], static_cast<float>(bay) / bays);
            const vec2 b = mix(corners[side], corners[side + 1], static_cast<float>(bay + 1) / bays);
            add_beam(model, {a, 0}, {a, height + 2}, 1.5F, pose);
            for (int level = 1; level * storey <= height; ++level) {
                const float z = level * storey;
                const bool rising = (bay + level) % 2 == 0;
                add_beam(model, {a, z}, {b, z}, 1.1F, pose);
                add_beam(model, {rising ? a : b, z - storey}, {rising ? b : a, z}, 0.7F, pose);
            }
        }
    }
}

// Low and large pieces come first; each takes a while to reach its size, and longer to get its colour.
void build(const Anatomy& body, ClipEffect effect, float time, ModelPose& pose) {
    const auto order =
        order_by(pose, [&](std::size_t i) { return body.bounds[i].low.z + 0.3F * body.bounds[i].high.z; });
    const auto work = [&](std::size_t i) {
        const vec3 size = body.bounds[i].size();
        return std::max((size.x + size.y) * size.z, least_extent * least_extent);
    };
    float total = 0;
    for (const std::size_t i : order) { total += work(i); }
    float done = 0;
    for (const std::size_t i : order) {
        Piece& piece = pose.pieces[i];
        const float age = time + 0.1F - 0.8F * done / total;
        done += work(i);
        const float grown = smoothstep(0, 0.16F, age);
        const vec3 foot(vec2(body.bounds[i].centre()), body.bounds[i].low.z);
        if (effect == ClipEffect::warp) {
            piece.state.charge = smoothstep(1, 0.8F, time) * smoothstep(0.8F, 0.3F, age);
        } else {
            (effect == ClipEffect::scaffold ? piece.state.bare : piece.state.raw) =
                smoothstep(1, 0.8F, time) * smoothstep(0.6F, 0.25F, age);
            piece.state.glow *= effect == ClipEffect::scaffold ? smoothstep(0.85F, 1, time) : 1;
        }
        change(piece, about(foot, scaling(effect == ClipEffect::scaffold ? vec3(1, 1, grown) : vec3(grown))));
        if (effect == ClipEffect::growth) { change(piece, scaling(vec3(0.45F + 0.55F * smoothstep(-0.3F, 1, time)))); }
        if (grown < 0.05F) { piece.part = nullptr; }
    }
}

void damage(const Chunk& chunk, float force, float time, Piece& piece) {
    const float looseness = force * smoothstep(0.5F, 0.1F, chunk.bulk);
    const float luck = chance(chunk.seed, 1);
    if (luck < 0.55F) {
        change(piece, translation({0, 0, -looseness}) *
                          about(chunk.bounds.centre(), rotation(scatter(chunk.seed, 2) * (11 * looseness))));
    }
    piece.state.scorch = saturate(0.6F * force);
    const float flicker = 0.5F + 0.5F * std::sin(2 * pi * (time + chance(piece.seed, 3)));
    piece.state.glow *= chance(piece.seed, 4) < 0.5F ? 0.05F : flicker;
    if (chunk.bulk < 0.1F && luck > 1 - 0.2F * force) { piece.part = nullptr; }
}

// Light chunks fly far and tumble; heavy ones slump where they are.
void throw_apart(const Anatomy& body, const Chunk& chunk, float force, float ground, float time, Piece& piece) {
    const vec3 centre = chunk.bounds.centre();
    const vec3 size = chunk.bounds.size();
    const float lightness =
        force * (0.12F + smoothstep(0.6F, 0.1F, chunk.bulk)) * (0.4F + 0.6F * chance(chunk.seed, 1));
    const float reach = length(body.whole.size()) * lightness;
    const float flight = saturate((time + 0.04F) / (0.42F + 0.2F * chance(chunk.seed, 2)));
    const vec2 away =
        vec2(centre - body.whole.centre()) / vec2(body.whole.size()) + vec2(scatter(chunk.seed, 3)) * 0.3F;
    const float fall = ground + 0.35F * std::min({size.x, size.y, size.z}) - centre.z;
    const vec3 move(away * (0.75F * reach * flight * (2 - flight)),
                    1.2F * reach * flight * (1 - flight) + fall * flight * flight);
    change(piece, translation(move) * about(centre, rotation(scatter(chunk.seed, 4) * (170 * lightness * flight))));
}

void collapse(const Anatomy& body, const Chunk& chunk, float force, float time, Piece& piece) {
    const vec3 centre = chunk.bounds.centre();
    const float start = 0.22F * chance(chunk.seed, 1);
    const float fallen = std::pow(saturate((time + 0.08F - start) / 0.5F), 1.7F);
    const float lightness = force * smoothstep(0.85F, 0.1F, chunk.bulk);
    const vec2 slide = vec2(centre - body.whole.centre()) * 0.14F + vec2(scatter(chunk.seed, 2)) * 7.0F;
    const mat4 crushed =
        rotation(scatter(chunk.seed, 3) * (42 * lightness * fallen)) * scaling({1, 1, 1 - 0.4F * fallen});
    change(piece, translation(vec3(slide * lightness, -0.8F * centre.z) * fallen) * about(centre, crushed));
}

// Falls backwards, and bounces once.
void topple(float time, ModelPose& pose) {
    constexpr std::array<float, 12> degrees{5, 14, 32, 60, 88, 80, 88, 88, 88, 88, 88, 88};
    const float angle = value_at(degrees, time, false);
    Bounds fallen;
    for (Piece& piece : pose.pieces) {
        change(piece, rotation({angle, 0, 0}));
        fallen.add(bounds_of(piece));
        piece.state.glow *= smoothstep(0.6F, 0.2F, time);
    }
    for (Piece& piece : pose.pieces) {
        change(piece, translation({0, -0.5F * fallen.centre().y, -0.7F * fallen.low.z}));
    }
}

void destroy(const Anatomy& body, const AnimationClip& clip, float ground, float time, ModelPose& pose) {
    for (std::size_t i = 0; i < pose.pieces.size(); ++i) {
        Piece& piece = pose.pieces[i];
        piece.state.glow *= smoothstep(0.25F, 0, time);
        if (!piece.part->material->shadow) { piece.part = nullptr; }
        if (clip.effect == ClipEffect::collapse) {
            collapse(body, body.chunks[i], clip.force, time, piece);
        } else {
            throw_apart(body, body.chunks[i], clip.force, ground, time, piece);
        }
        if (clip.effect == ClipEffect::splat) {
            change(piece, about({0, 0, ground}, scaling({1, 1, 1 - 0.65F * smoothstep(0.4F, 1, time)})));
            piece.state.raw = 0.9F * smoothstep(-0.2F, 0.5F, time);
        } else {
            piece.state.scorch = 0.5F + 0.5F * smoothstep(0, 0.5F, time);
        }
    }
}

} // namespace

void apply_effect(const Model& model, const AnimationClip& clip, float time, ModelPose& pose) {
    if (clip.effect == ClipEffect::none || pose.pieces.empty()) { return; }
    const Anatomy body = dissect(pose);
    switch (clip.effect) {
        case ClipEffect::scaffold:
        case ClipEffect::growth:
        case ClipEffect::warp: build(body, clip.effect, time, pose); break;
        case ClipEffect::damage:
            for (std::size_t i = 0; i < pose.pieces.size(); ++i) {
                damage(body.chunks[i], clip.force, time, pose.pieces[i]);
            }
            break;
        case ClipEffect::topple: topple(time, pose); break;
        default: destroy(body, clip, ground_below(model.altitude), time, pose);
    }
    std::erase_if(pose.pieces, [](const Piece& piece) { return piece.part == nullptr; });
    if (clip.effect == ClipEffect::scaffold && time < 0.95F) {
        const float height =
            std::max(0.6F * body.whole.high.z, 20.0F) * smoothstep(-0.3F, 0.5F, time) * smoothstep(1.1F, 0.75F, time);
        add_scaffold(model, body.whole, height, pose);
    }
}

} // namespace craterline::models
