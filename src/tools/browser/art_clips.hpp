#pragma once

#include <filesystem>

#include "art/sprite_set.hpp"

namespace craterline::browse {

// One of the images that a model draws together.
struct ClipPart {
    std::filesystem::path file; // empty for the one that is shown
    ClipLayer frames;           // with no image
};

// Frames of one file that play as one movement, in each of its directions.
struct ArtClip {
    std::string name;
    ClipLayer frames; // with no image
    double step_seconds = 0.084;
    std::vector<ClipPart> parts = {}; // from the lowest

    // An odd count of directions is mirrored for the west.
    int headings() const {
        return frames.directions % 2 == 0 ? frames.directions : std::max(2 * frames.directions - 2, 1);
    }
    float degrees(int heading) const { return static_cast<float>(heading) * 360 / static_cast<float>(headings()); }
    FrameChoice frame_for(int step, int heading) const { return frames.frame_for(step, degrees(heading)); }
};

// Or else its packed twin.
Result<File> read_image(const std::filesystem::path& path);

// The clips that a model beside the file plays from it: for `tank_turret.anim`, `tank_turret.toml` or `tank.toml`.
// `model_file` becomes the path of that model.
std::vector<ArtClip> model_clips(const File& file, std::filesystem::path& model_file, const Warn& warn);

// Ways to play frames that nothing describes: in order, and in sets of 17 directions, as StarCraft's units are.
std::vector<ArtClip> plain_clips(std::size_t frames);

} // namespace craterline::browse
