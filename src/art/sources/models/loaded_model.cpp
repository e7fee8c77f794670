#include "art/sources/models/loaded_model.hpp"

#include "base/shared_values.hpp"
#include "files/disk_cache.hpp"
#include "model/posed_scene.hpp"
#include "model/solid/textures.hpp"

namespace craterline {

using namespace models;

std::shared_ptr<const LoadedModel> LoadedModel::of(ModelFiles files) {
    const Digest digest = files.digest();
    // Its errors name its own files.
    return shared<LoadedModel>(digest.with(files.main.name), [&] { return LoadedModel(std::move(files), digest); });
}

const Result<Model>& LoadedModel::model(View view) const {
    Variant& above = variants_[static_cast<int>(View::overhead)];
    std::call_once(above.is_read, [&] { above.model = read_model(files_); });
    Variant& wanted = variants_[static_cast<int>(view)];
    std::call_once(wanted.is_read, [&] { wanted.model = above.model ? with_low_parts(*above.model) : above.model; });
    return wanted.model;
}

const std::vector<Openness>& LoadedModel::openness(View view) const {
    Variant& variant = variants_[static_cast<int>(model(view)->low_parts.empty() ? View::overhead : view)];
    std::call_once(variant.is_measured, [&] { variant.openness = measure_at_rest(*variant.model); });
    return variant.openness;
}

void LoadedModel::prepare() const {
    if (!model(View::overhead)) { return; }
    openness(View::overhead);
    for (int detail = 0; detail < std::ssize(detail_tolerances) && disk_cache::folder(); ++detail) { solid(detail); }
}

std::shared_ptr<const SolidArt> LoadedModel::solid(int detail) const {
    const Digest key = digest_.with("solid").with_values(detail);
    return shared<SolidArt>(key, [&] {
        const std::optional<File> cached = disk_cache::read(key);
        SolidArt art{cached ? SolidModel::from_bytes(cached->bytes)
                            : make_solid(*model(View::eye_level), openness(View::eye_level), detail)};
        if (!cached) { disk_cache::write(key, art.model.to_bytes()); }
        for (const TextureRecipe& recipe : art.model.textures) {
            const auto own = [&] { return own_texture(*model(View::eye_level)->parts[recipe.part].material); };
            art.textures.push_back(recipe.part < 0 ? cached_pattern(recipe)
                                                   : cached_texture(digest_.with_values(recipe.part), own));
        }
        return art;
    });
}

SolidPose LoadedModel::pose(const SolidArt& art, int clip, float step, bool is_lasting) const {
    const Digest key = digest_.with("pose").with_values(clip, step);
    is_lasting = is_lasting && !art.model.facts.is_skinned;
    if (const std::optional<File> cached = is_lasting ? disk_cache::read(key) : std::nullopt) {
        return SolidPose::from_bytes(cached->bytes);
    }
    const Model& own = *model(View::eye_level);
    SolidPose made = pose_solid(own, art.model, own.clips[clip], step);
    if (is_lasting) { disk_cache::write(key, made.to_bytes()); }
    return made;
}

Result<SpritePlan> LoadedModel::plan(SpriteLayout layout) const {
    const Digest key = digest_.with("plan").with_values(layout.is_exported);
    if (const std::optional<File> cached = disk_cache::read(key)) { return SpritePlan::from_bytes(cached->bytes); }
    const Result<Model>& read = model(View::overhead);
    if (!read) { return fail(read.error()); }
    SpritePlan made = plan_sprites(*read, layout);
    disk_cache::write(key, made.to_bytes());
    return made;
}

MeshSprite LoadedModel::draw(const PlannedFrame& frame, SpriteLayout layout, float density, Quality quality) const {
    if (!model(View::overhead)) { return {}; }
    const Model& own = *model(View::overhead);
    const PlannedLayer& layer = *frame.layer;
    const AnimationClip& clip = own.clips[layer.clip];
    PosedScene posed(pose_in(own, clip, pose_at(own, clip, frame.step), layer.image, layout),
                     ground_below(own.altitude));
    SpriteCamera camera = SpriteCamera::facing(layer.heading + frame.turn);
    camera.density = density;
    if (is_shadow(layer.image)) { return draw_shadow(posed.scene(), camera); }
    if (quality == Quality::full) {
        const bool keeps_its_shape =
            clip.effect == ClipEffect::none || clip.effect == ClipEffect::damage || clip.effect == ClipEffect::topple;
        keeps_its_shape ? posed.use_openness(own, openness(View::overhead)) : posed.measure_openness();
    }
    return draw_body(posed.scene(), camera, quality);
}

} // namespace craterline
