#pragma once

#include "draw/mesh/sprite_camera.hpp"
#include "model/pose.hpp"

// Which frames a model's sprites have, and what each shows.
namespace craterline::models {

// Front first.
enum class ModelImage : std::uint8_t { turret, body, shadow, turret_shadow };
constexpr std::array<std::string_view, 4> image_suffixes{"_turret", "", "_shadow", "_turret_shadow"};
constexpr bool is_shadow(ModelImage image) { return image >= ModelImage::shadow; }
constexpr bool is_turret(ModelImage image) { return image == ModelImage::turret || image == ModelImage::turret_shadow; }

struct SpriteLayout {
    // As `art/NAME.anim` has them, with the west mirrored. Users' files count on this order of frames.
    bool is_exported = false;
};

struct PlannedClip {
    std::array<char, longest_clip_name + 1> name{};
    int steps = 1;
    float ticks_per_step = 1;
    bool loops = true;
};

// Frames that follow each other in an image: every direction of each step. Clips that look alike share them.
struct PlannedLayer {
    int clip = 0;
    ModelImage image = ModelImage::body;
    int first = 0, directions = 1, steps = 1;
    float heading = 0; // of the first direction
    TexelRect box;     // holds any of them, in HD texels from the anchor
};

struct PlannedFrame {
    const PlannedLayer* layer = nullptr;
    int step = 0;
    float turn = 0; // degrees clockwise from the layer's heading
};

struct SpritePlan {
    struct Facts {
        Size footprint;
        vec2 turret_pivot{0};
    };

    Facts facts;
    std::vector<PlannedClip> clips;
    std::vector<PlannedLayer> layers; // clip by clip
    std::vector<std::string> warnings;

    std::vector<PlannedFrame> frames_of(ModelImage image) const;

    // For the disk cache, which vouches for what it gives back.
    ByteBuffer to_bytes() const;
    static SpritePlan from_bytes(Bytes bytes);
};

SpritePlan plan_sprites(const Model& model, SpriteLayout layout);
// What an image shows of a step. A shadow's pose leaves out all that cannot change it, so that more poses are equal.
ModelPose pose_in(const Model& model, const AnimationClip& clip, ModelPose whole, ModelImage image,
                  SpriteLayout layout);

} // namespace craterline::models
