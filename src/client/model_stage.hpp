#pragma once

#include "io/input.hpp"
#include "view/camera.hpp"

namespace craterline {

// glTF by its name; or a TOML file that has parts, or a glTF file beside it.
bool is_model(const File& file);

// A game that shows a model: from four sides, and turning through each of its clips.
struct ModelStage {
    FileTree data; // with the model's folder laid over it
    Input input;
    MapRect area; // that holds all of it
    std::vector<std::string> clips;

    MapPosition centre() const { return position_of(area.corner() + MapPoint{area.width() / 2, area.height() / 2}); }
    Zoom zoom_to_fit(Size window) const;
};

// The file is on disk. Its warnings are left to whatever draws it.
Result<ModelStage> stage_model(const File& file, FileTree data);

} // namespace craterline
