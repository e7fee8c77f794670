#include "view/first_person/model_layer.hpp"

#include "view/first_person/finishes.hpp"
#include "view/first_person/shadow_maps.hpp"

namespace craterline {
namespace {

using models::SolidPose;

constexpr int moments_a_step = 8;
constexpr int first_lasting_detail = 2;

// Poses are kept and shared, so time goes in moments: near by, two to a tick.
int moment_of(const PosedModel& posed, int detail) {
    const int wanted = detail > first_lasting_detail
                           ? 1
                           : static_cast<int>(posed.ticks_per_step * (detail < first_lasting_detail ? 2 : 1) + 0.9F);
    const int each =
        moments_a_step / static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::clamp(wanted, 1, moments_a_step))));
    return static_cast<int>(posed.step * moments_a_step) / each * each;
}

// A model's x is to its right, its y ahead and its z up.
mat4 upright(vec3 foot, float heading, vec3 up, float scale) {
    const MapPosition level = way_of(heading);
    const vec3 right = unit(cross(up, vec3(level.x, level.y, 0)));
    return translation(foot) * mat4(mat3(right, cross(right, up), up) * scale);
}

// `whole * own`, where neither has perspective. A crowd needs tens of thousands a frame.
[[gnu::flatten]] glm::mat4x3 placed_in(const mat4& whole, const glm::mat4x3& own) {
    const mat3 axes(whole);
    return {axes * own[0], axes * own[1], axes * own[2], axes * own[3] + vec3(whole[3])};
}

// Vehicles and large beasts lean with the ground.
vec3 up_of(const SeenUnit& unit, const HeightField& heights) {
    constexpr float least_breadth = 13;
    constexpr float most_lean = 0.5F;
    const float radius = half_breadth(*unit.type);
    if (unit.flying || unit.type->building || unit.stance.z > 0 || radius < least_breadth) { return {0, 0, 1}; }
    const vec3 normal = heights.normal_around(unit.stance.at, 0.8F * radius);
    return normalize(vec3(clamp(vec2(normal) / normal.z, -most_lean, most_lean), 1));
}

// For each shadow map; -1 where it casts nothing. `along` is how far it is from the eye.
std::array<int, 2> shadow_details_of(const PosedModel& posed, vec3 foot, float reach, float along,
                                     const solid::Scene& scene) {
    constexpr float flyers_drift = 90;
    const Bounds box{foot - reach * vec3(0.6F, 0.6F, 0.2F), foot + 0.6F * reach};
    const float nearest = along - reach - (posed.unit->flying ? flyers_drift : 0);
    std::array<int, 2> details{};
    std::ranges::transform(scene.shadows, details.begin(), [&](const solid::ShadowMap& map) {
        const bool casts = posed.appearance.opacity >= 1 && nearest <= map.reach && may_cast_into(map, box);
        return casts ? models::detail_for(posed.scale * map.density * 0.55F) : -1;
    });
    return details;
}

// The area of the least part that is worth its shadow: which is several texels of the map, and more than a speck on the
// ground as the eye sees it. The largest parts give a unit's shadow its shape, so they stay until they too are specks.
float least_caster(const PosedModel& posed, const models::SolidModel& model, vec3 foot, const solid::ShadowMap& map,
                   const solid::Lens& lens) {
    constexpr float texels = 16;
    constexpr float screen_pixels = 60;
    constexpr float least_slant = 0.08F;
    constexpr float share_that_shapes = 0.25F;
    const float away = std::max(distance(foot, lens.eye), 1.0F);
    const float slant = std::max(std::abs(lens.eye.z - foot.z) / away, least_slant);
    const float speck = screen_pixels * away * away / (lens.focal_length * lens.focal_length * slant);
    const float wanted = std::max(texels / (map.density * map.density), speck) / (posed.scale * posed.scale);
    return std::clamp(share_that_shapes * model.facts.broadside, share_that_shapes * wanted, wanted);
}

// The ridden model in miniature, so that it pokes into nothing, with its rider's place at the eye.
mat4 seen_by_rider(const models::SolidModel::Facts& facts, const solid::Lens& lens) {
    constexpr float miniature_reach = 11;
    return translation(lens.eye) * mat4(mat3(lens.right, lens.ahead, -lens.down) * miniature_reach) * facts.from_rider;
}

} // namespace

void ModelLayer::pin_detail(ModelSlots& slots, int detail) {
    constexpr std::size_t usual_bytes = 256 << 10;
    ArtSlot& slot = slots.details[detail];
    if (cache_.pin(slot)) { return; }
    cache_.order(slot, usual_bytes, [&slot, model = slots.model, detail] {
        slot.content = model->solid(detail);
        return slot.content->bytes();
    });
}

void ModelLayer::pin_meshes(const Visuals& visuals, const Eye& eye, const HeightField& heights,
                            const solid::Frustum& frustum, const solid::Scene& scene) {
    instances_.clear();
    const solid::Lens& lens = scene.lens;
    for (const PosedModel& posed : visuals.posed().models()) {
        const SeenUnit& unit = *posed.unit;
        const float sunk = posed.is_mound ? 0 : unit.burrow * 0.9F * half_breadth(*unit.type);
        Instance instance{&posed, {}, place_over(heights, unit.stance.at, unit.stance.z - sunk, unit.flying ? 1 : 0)};
        const float reach = static_cast<float>(posed.sprites->reach) * posed.scale / hd_texels_per_pixel * 1.3F;
        const float along = distance(vec2(instance.foot), vec2(lens.eye));
        const bool is_ridden = unit.id == eye.inside && eye.behind == 0;
        if (is_ridden || along > solid::farthest || !frustum.touches(instance.foot, reach)) {
            instance.role = Role::shadow_only;
        }
        const float away = std::max(distance(instance.foot, lens.eye) - 0.3F * reach, 1.0F);
        instance.detail = models::detail_for(posed.scale * lens.focal_length / away);
        instance.shadow_details = shadow_details_of(posed, instance.foot, reach, along - sunk, scene);
        const int casting = std::max(instance.shadow_details[0], instance.shadow_details[1]);
        if (instance.role == Role::shadow_only) { instance.detail = casting; }
        const bool shows_weapon = is_ridden && eye.shows_weapon && !posed.is_mound && unit.presence == Presence::plain;
        if (shows_weapon) {
            instance.role = Role::weapon;
            instance.detail = 0;
        }
        if (instance.detail < 0) { continue; }
        instance.slots = &slots_[posed.sprites->model.get()];
        if (!instance.slots->model) { instance.slots->model = posed.sprites->model; }
        for (const int detail : {instance.detail, instance.shadow_details[0], instance.shadow_details[1]}) {
            if (detail >= 0) { pin_detail(*instance.slots, detail); }
        }
        instances_.push_back(instance);
    }
}

void ModelLayer::pin_poses() {
    for (Instance& instance : instances_) {
        const SolidArt& art = *instance.slots->details[instance.detail].content;
        const int clip = instance.posed->clip;
        const int moment = moment_of(*instance.posed, instance.detail);
        const int bent_detail = art.model.facts.is_skinned ? instance.detail : 0;
        PoseSlot& slot = instance.slots->poses[static_cast<std::uint32_t>(moment << 12 | clip << 4 | bent_detail)];
        instance.pose = &slot;
        if (cache_.pin(slot)) { continue; }
        const bool is_lasting = instance.detail >= first_lasting_detail;
        cache_.order(slot, art.model.parts.size() * sizeof(SolidPose::Placing),
                     [&slot, &art, &model = *instance.slots->model, clip, moment, is_lasting] {
                         slot.content = model.pose(art, clip, static_cast<float>(moment) / moments_a_step, is_lasting);
                         return std::span(slot.content.placings).size_bytes() + slot.content.bent.bytes();
                     });
    }
}

// One unit's parts in the world. It is made twice: to count its draws, and then on any thread to write them.
class ModelLayer::Placement {
public:
    Placement(const Instance& instance, double time, const solid::Scene& scene)
        : instance_(instance),
          posed_(*instance.posed),
          pose_(instance.pose->content),
          art_(art_at(instance.detail)),
          scene_(scene),
          finish_(posed_, pose_.opacity * (is_weapon() ? 1 : opacity_near(scene.lens.eye)), time) {}

    bool is_weapon() const { return instance_.role == Role::weapon; }
    bool shows() const { return instance_.role != Role::shadow_only && finish_.opacity() > 0; }
    bool is_translucent() const { return finish_.opacity() < 1; }
    float radius() const { return half_breadth(*posed_.unit->type) * posed_.unit->scale; }
    float height() const { return art_.model.facts.height * posed_.scale; }

    // `visit` gets the list that a part goes into, the art that it is from, and its placing.
    template <class Visit>
    void for_each_part(const Visit& visit) const {
        for (std::size_t map = 0; map < scene_.shadows.size() && pose_.opacity > cloaked_opacity; ++map) {
            if (instance_.shadow_details[map] < 0) { continue; }
            const SolidArt& coarse = art_.model.facts.is_skinned ? art_ : art_at(instance_.shadow_details[map]);
            const float least_area =
                least_caster(posed_, coarse.model, instance_.foot, scene_.shadows[map], scene_.lens);
            for (const SolidPose::Placing& placing : pose_.placings) {
                const models::SolidPart& part = coarse.model.parts[placing.part];
                if (part.range.corner_count > 0 && part.casts_shadow && part.broadside >= least_area) {
                    visit(map, coarse, placing);
                }
            }
        }
        for (const SolidPose::Placing& placing : shows() ? pose_.placings : std::span<const SolidPose::Placing>()) {
            const models::SolidPart& part = art_.model.parts[placing.part];
            if (part.range.corner_count > 0 && (part.shows_to_rider || !is_weapon())) {
                visit(is_translucent() ? translucent_list : opaque_list, art_, placing);
            }
        }
    }

    void write(const HeightField& heights, std::array<solid::MeshDraw*, lists> draws) {
        const SeenUnit& unit = *posed_.unit;
        const models::SolidModel::Facts& facts = art_.model.facts;
        const float heading = facts.heading.value_or(unit.stance.heading);
        const mat4 hull = upright(instance_.foot, heading, up_of(unit, heights), posed_.scale);
        const mat4 turret =
            hull * about({facts.turret_pivot, 0}, rotation({0, 0, heading - unit.stance.turret_heading}));
        for_each_part([&](std::size_t list, const SolidArt& art, const SolidPose::Placing& placing) {
            const models::SolidPart& part = art.model.parts[placing.part];
            const bool casts = list < opaque_list;
            const mat4& standing = placing.is_turret ? turret : hull;
            solid::MeshDraw& draw = *draws[list]++;
            draw = {&art.model.mesh, part.range,
                    placed_in(is_weapon() && !casts ? seen_by_rider(facts, scene_.lens) : standing, placing.transform),
                    casts ? solid::Finish{.flags = part.flags} : finish_.of(art, part, placing.state)};
            if (facts.is_skinned) {
                draw.mesh = &pose_.bent;
                draw.range.bounds = pose_.bent_bounds[placing.part];
            }
        });
    }

private:
    // Flyers pass through each other, and their wings reach far past their footprints.
    float opacity_near(vec3 eye) const {
        const float wings = posed_.unit->flying ? 1.4F * radius() : 0;
        return opacity_beside(eye, instance_.foot - vec3(0, 0, wings), radius() + wings, height() + 2 * wings);
    }
    const SolidArt& art_at(int detail) const { return *instance_.slots->details[detail].content; }

    const Instance& instance_;
    const PosedModel& posed_;
    const SolidPose& pose_;
    const SolidArt& art_;
    const solid::Scene& scene_;
    UnitFinish finish_;
};

void ModelLayer::attach(double time, const HeightField& heights, solid::Scene& scene, Workers& workers) {
    const std::array<std::vector<solid::MeshDraw>*, lists> draws{&scene.shadows[0].casters, &scene.shadows[1].casters,
                                                                 &scene.opaque, &scene.translucent};
    std::array<std::size_t, lists> counts{};
    bodies_.clear();
    for (Instance& instance : instances_) {
        const Placement placement(instance, time, scene);
        instance.first_draws = counts;
        placement.for_each_part([&](std::size_t list, const auto&, const auto&) { ++counts[list]; });
        if (!placement.shows() || placement.is_weapon() || instance.posed->is_mound) { continue; }
        const vec3 top = instance.foot + vec3(0, 0, placement.height());
        const vec3 out(placement.radius(), placement.radius(), 0);
        const std::size_t list = placement.is_translucent() ? translucent_list : opaque_list;
        bodies_.push_back({{instance.posed->unit, top},
                           {instance.foot - out, top + out},
                           {instance.first_draws[list], counts[list]},
                           placement.is_translucent()});
    }
    for (std::size_t list = 0; list < lists; ++list) { draws[list]->resize(counts[list]); }
    workers.for_each(instances_.size(), [&](std::size_t index) {
        const Instance& instance = instances_[index];
        std::array<solid::MeshDraw*, lists> first{};
        for (std::size_t list = 0; list < lists; ++list) {
            first[list] = draws[list]->data() + instance.first_draws[list];
        }
        Placement(instance, time, scene).write(heights, first);
    });
}

const SeenUnit* ModelLayer::body_of(const solid::Scene& scene, const solid::MeshDraw& draw) const {
    const auto found = std::ranges::find_if(bodies_, [&](const Body& body) {
        const solid::MeshDraw* const draws = (body.is_translucent ? scene.translucent : scene.opaque).data();
        return std::less_equal()(draws + body.draws[0], &draw) && std::less()(&draw, draws + body.draws[1]);
    });
    return found == bodies_.end() ? nullptr : found->bar.unit;
}

} // namespace craterline
