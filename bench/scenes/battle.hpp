#pragma once

#include "files/file_tree.hpp"
#include "scene/snapshot.hpp"
#include "view/camera.hpp"

namespace craterline::scenes {

// The benchmark's battle, on a 256x256 map: 430 units to each 1280x800 map pixels, a third of them with turrets, an
// additive effect to each ten, and fog over 40% of the ground. Units fill all that the camera passes over, and more.
class Battle {
public:
    static constexpr int frames = 64;

    static Result<Battle> create(const FileTree& data, Size view, Zoom zoom);

    const Frame& frame() const { return frame_; }
    // A tick passes with each frame, and the camera moves 13 pixels east and 7 south.
    Snapshot snapshot(int frame) const { return seen_by(frame_, 0, frame_.tick + frame); }
    Camera camera(int frame) const {
        return {first_.zoom, first_.scroll + ScreenPoint{13 * frame, 7 * frame}, first_.size};
    }

private:
    Battle(Frame frame, Camera first) : frame_(std::move(frame)), first_(first) {}

    Frame frame_;
    Camera first_;
};

} // namespace craterline::scenes
