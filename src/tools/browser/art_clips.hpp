#pragma once

#include <filesystem>

#include "art/sprite_set.hpp"

namespace craterline::browse {

// Frames of one file that play as one movement, in each of its directions.
struct ArtClip {
    std::string name;
    ClipLayer frames; // with no image
    double step_seconds = 0.084;

    // An odd count of directions is mirrored for the west.
    int headings() const {
        return frames.directions % 2 == 0 ? frames.directions : std::max(2 * frames.directions - 2, 1);
    }
    FrameChoice frame_for(int step, int heading) const {
        return frames.frame_for(step, static_cast<float>(heading) * 360 / static_cast<float>(headings()));
    }
};

// The clips that a model beside the file plays from it: for `tank_turret.anim`, `tank_turret.toml` or `tank.toml`.
// `model_file` becomes the path of that model.
std::vector<ArtClip> model_clips(const File& file, std::filesystem::path& model_file, const Warn& warn);

// Ways to play frames that nothing describes: in order, and in sets of 17 directions, as StarCraft's units are.
std::vector<ArtClip> plain_clips(std::size_t frames);

} // namespace craterline::browse
