#pragma once

#include <mutex>

#include "art/solid/solid_art.hpp"
#include "draw/mesh/mesh_sprite.hpp"
#include "model/model_files.hpp"
#include "model/sprite_plan.hpp"

namespace craterline {

// A model's files, and what is worked out from them when it is first needed: with a warm cache, nothing. There is one
// in the process for each model, and any thread may call it.
class LoadedModel final : public SolidSource {
public:
    static std::shared_ptr<const LoadedModel> of(models::ModelFiles files);

    Digest digest() const { return digest_; }
    const models::ModelFiles& files() const { return files_; }
    // Through the disk cache. It has the files' faults.
    Result<models::SpritePlan> plan(models::SpriteLayout layout) const;
    // `density` is pixels to a map pixel. The plan was made without fault.
    models::MeshSprite draw(const models::PlannedFrame& frame, models::SpriteLayout layout, float density,
                            models::Quality quality) const;
    std::shared_ptr<const SolidArt> solid(int detail) const override;
    models::SolidPose pose(const SolidArt& art, int clip, float step, bool is_lasting) const override;
    // So that the first frame is as quick as any.
    void prepare() const;

private:
    enum class View : std::uint8_t { overhead, eye_level };
    struct Variant {
        std::once_flag is_read, is_measured;
        Result<models::Model> model;
        std::vector<models::Openness> openness;
    };

    LoadedModel(models::ModelFiles files, Digest digest) : files_(std::move(files)), digest_(digest) {}
    const Result<models::Model>& model(View view) const;
    const std::vector<models::Openness>& openness(View view) const;

    models::ModelFiles files_;
    Digest digest_;
    mutable std::array<Variant, 2> variants_; // by view
};

} // namespace craterline
