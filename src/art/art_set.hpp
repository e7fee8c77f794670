#pragma once

#include <map>

#include "art/model.hpp"
#include "files/file_tree.hpp"

namespace craterline {

// How a type is drawn.
struct Look {
    const Model* model = nullptr; // null when there is no art
    float scale = 1;
};

// Names to art. Files are opened when first asked for, and each fault is warned of once.
class ArtSet {
public:
    ArtSet(FileTree files, Warn warn) : files_(std::move(files)), warn_(std::move(warn)) {}

    // `art/NAME.toml`, or else the model that stands in for the name, scaled to `size` map pixels of ground.
    Look look(const std::string& name, Size size);
    // `anim/main_NNN.anim` of a StarCraft install; null when there is none.
    ArtImage* starcraft_image(int id);
    ConstImageView warp_texture();

private:
    struct StandIn {
        std::string model;
        std::optional<float> scale;
    };
    const Model* model(const std::string& name);
    Result<ArtImage*> image(const std::string& path);
    const std::map<std::string, StandIn>& stand_ins();

    FileTree files_;
    Warn warn_;
    std::map<std::string, std::optional<Model>> models_;
    std::map<std::string, std::unique_ptr<ArtImage>> images_;
    std::map<int, ArtImage*> starcraft_images_;
    std::optional<std::map<std::string, StandIn>> stand_ins_;
    Image warp_texture_;
};

} // namespace craterline
