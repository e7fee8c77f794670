#include "art/sources/models/loaded_model.hpp"

#include "base/shared_values.hpp"
#include "files/disk_cache.hpp"
#include "model/posed_scene.hpp"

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
    std::call_once(wanted.is_read, [&] { wanted.model = above.model ? for_eye_level(*above.model) : above.model; });
    return wanted.model;
}

const std::vector<Openness>& LoadedModel::openness(View view) const {
    Variant& variant = variants_[static_cast<int>(model(view)->low.parts.empty() ? View::overhead : view)];
    std::call_once(variant.is_measured, [&] { variant.openness = measure_at_rest(*variant.model); });
    return variant.openness;
}

void LoadedModel::prepare() const {
    if (model(View::overhead)) { openness(View::overhead); }
}

Result<SpritePlan> LoadedModel::plan(SpriteLayout layout) const {
    const Digest key = digest_.with("plan").with_values(layout.view, layout.is_exported);
    if (const std::optional<File> cached = disk_cache::read(key)) { return SpritePlan::from_bytes(cached->bytes); }
    const Result<Model>& read = model(layout.view);
    if (!read) { return fail(read.error()); }
    SpritePlan made = plan_sprites(*read, layout);
    disk_cache::write(key, made.to_bytes());
    return made;
}

MeshSprite LoadedModel::draw(const PlannedFrame& frame, SpriteLayout layout, float density, Quality quality) const {
    if (!model(layout.view)) { return {}; }
    const Model& own = *model(layout.view);
    const PlannedLayer& layer = *frame.layer;
    const AnimationClip& clip = own.clips[layer.clip];
    PosedScene posed(pose_in(own, clip, pose_at(own, clip, frame.step), layer.image, layout),
                     ground_below(own.altitude));
    SpriteCamera camera = camera_for(own, layout.view, layer.heading, frame.turn);
    camera.density = density;
    if (is_shadow(layer.image)) { return draw_shadow(posed.scene(), camera); }
    if (quality == Quality::full) {
        const bool keeps_its_shape =
            clip.effect == ClipEffect::none || clip.effect == ClipEffect::damage || clip.effect == ClipEffect::topple;
        keeps_its_shape ? posed.use_openness(own, openness(layout.view)) : posed.measure_openness();
    }
    return draw_body(posed.scene(), camera, quality);
}

} // namespace craterline
