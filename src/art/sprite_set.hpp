#pragma once

#include <array>
#include <map>
#include <optional>

#include "art/art_image.hpp"
#include "model/clip_names.hpp"

namespace craterline {

class SolidSource;

enum class LayerMode : std::uint8_t { normal, shadow, additive };

struct FrameChoice {
    std::size_t frame = 0;
    bool mirrored = false;
};

// One image of a clip.
struct ClipLayer {
    ArtImage* image = nullptr;
    int first = 0;
    int steps = 1;
    int directions = 1; // an odd count runs from north to south by the east, and is mirrored for the west
    LayerMode mode = LayerMode::normal;
    bool turret = false;
    int reach = 0; // of its frames from the anchor, in HD texels

    // `heading` is in degrees clockwise from north, from -360 up.
    FrameChoice frame_for(int step, float heading) const {
        const bool mirrors = directions % 2 == 1;
        const int around = mirrors ? std::max(2 * (directions - 1), 1) : directions;
        int facing = round_to_int((heading < 0 ? heading + 360 : heading) * static_cast<float>(around) / 360);
        while (facing >= around) { facing -= around; }
        const bool mirrored = facing >= directions;
        return {static_cast<std::size_t>(first + step % steps * directions + (mirrored ? around - facing : facing)),
                mirrored};
    }
};

struct Clip {
    int steps = 1;
    float ticks_per_step = 1;
    bool loops = true;
    int of_model = 0;              // its place among the clips of the set's model
    std::vector<ClipLayer> layers; // front first
};

// The art of a unit, building or effect.
struct SpriteSet {
    Size footprint;                           // map pixels of ground that it was drawn for
    int reach = 0;                            // of its images from the anchor, in HD texels
    float density = hd_texels_per_pixel;      // of low art: HD texels to a map pixel
    MapPosition turret_pivot;                 // to the hull's right and ahead
    std::shared_ptr<const SolidSource> model; // what it is from the ground, if it is solid
    std::string name;
    std::size_t layer = 0; // of the data, that it comes from
    bool has_turret = false;
    std::array<std::optional<Clip>, clip_names.size()> clips; // `idle` is always there
    std::map<std::string, Clip, std::less<>> other_clips;     // which an action may name

    const Clip* clip(ClipName which) const {
        const std::optional<Clip>& found = clips[static_cast<std::size_t>(which)];
        return found ? &*found : nullptr;
    }
    const Clip* clip(std::string_view clip_name) const;
    std::vector<std::string> names_of_clips() const;
    void add(std::string_view clip_name, Clip added);
};

constexpr double least_art_scale = 0.25, most_art_scale = 4;
// What makes art fit `size` map pixels of ground.
float scale_to(Size size, const SpriteSet& sprites);

using ImageFinder = std::function<Result<ArtImage*>(const std::string& name)>;
using ModelFinder = std::function<Result<std::shared_ptr<const SolidSource>>(const std::string& name)>;
Result<SpriteSet> parse_sprite_set(const File& file, const ImageFinder& find_image, const ModelFinder& find_model = {});

} // namespace craterline
