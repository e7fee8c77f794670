#include "art/sources/models/model_sprites.hpp"

namespace craterline {
namespace {

class ModelFrames final : public FrameRenderer {
public:
    ModelFrames(ModelSprites sprites, models::ModelImage image)
        : sprites_(std::move(sprites)), frames_(sprites_.plan->frames_of(image)) {}

    std::span<const models::PlannedFrame> frames() const { return frames_; }

    Sprite render(std::size_t frame, bool mirrored, SpriteStyle style, models::Quality quality) const override {
        const float density = style.pixels_per_texel * hd_texels_per_pixel;
        models::MeshSprite drawn = sprites_.model->draw(frames_[frame], sprites_.layout, density, quality);
        if (drawn.diffuse.empty()) { return {}; }
        const double scale = density / drawn.density;
        return sprite_of({std::move(drawn.diffuse), std::move(drawn.teamcolor), std::move(drawn.emissive)},
                         {drawn.corner.x * scale, drawn.corner.y * scale, scale}, mirrored, style);
    }

    float difference(std::size_t one, std::size_t other) const override {
        constexpr float noticed_turn = 30;
        constexpr float of_another_clip = 0.3F;
        constexpr float of_a_step = 0.01F;
        constexpr float of_a_step_once = 0.4F;
        const models::PlannedFrame& a = frames_[one];
        const models::PlannedFrame& b = frames_[other];
        const bool both_loop = sprites_.plan->clips[a.layer->clip].loops && sprites_.plan->clips[b.layer->clip].loops;
        const float turn =
            std::abs(std::remainder(a.layer->heading + a.turn - b.layer->heading - b.turn, 360.0F)) / noticed_turn;
        if (a.layer != b.layer) { return turn + (both_loop ? of_another_clip : 100); }
        return turn + static_cast<float>(std::abs(a.step - b.step)) * (both_loop ? of_a_step : of_a_step_once);
    }

private:
    ModelSprites sprites_;
    std::vector<models::PlannedFrame> frames_;
};

} // namespace

std::unique_ptr<ArtImage> ModelSprites::image(models::ModelImage which) const {
    const auto renderer = std::make_shared<ModelFrames>(*this, which);
    ImageSource source{.identity = model->digest().with_values(layout.is_exported, which)};
    for (const models::PlannedFrame& frame : renderer->frames()) {
        source.frames.push_back({TexelRect::of(frame.layer->box.size()), frame.layer->box});
    }
    return std::make_unique<ArtImage>(std::move(source), renderer);
}

SpriteSet ModelSprites::sprite_set(std::vector<std::unique_ptr<ArtImage>>& images) const {
    std::array<ArtImage*, models::image_suffixes.size()> own{};
    for (std::size_t i = 0; i < own.size(); ++i) {
        own[i] = images.emplace_back(image(static_cast<models::ModelImage>(i))).get();
    }
    SpriteSet sprites{.footprint = plan->facts.footprint,
                      .turret_pivot = {plan->facts.turret_pivot.x, plan->facts.turret_pivot.y},
                      .model = model};
    for (int index = 0; const models::PlannedClip& planned : plan->clips) {
        Clip clip{planned.steps, planned.ticks_per_step, planned.loops, index};
        for (const models::PlannedLayer& layer : plan->layers) {
            if (layer.clip != index) { continue; }
            ArtImage* const pictures = own[static_cast<int>(layer.image)];
            clip.layers.push_back({pictures, layer.first, layer.steps, layer.directions,
                                   is_shadow(layer.image) ? LayerMode::shadow : LayerMode::normal,
                                   is_turret(layer.image), pictures->reach_of(layer.first, 1)});
        }
        sprites.add(planned.name.data(), std::move(clip));
        ++index;
    }
    sprites.reach += round_to_int(length(plan->facts.turret_pivot) * sprites.density);
    return sprites;
}

} // namespace craterline
