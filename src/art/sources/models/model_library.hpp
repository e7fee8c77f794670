#pragma once

#include "art/sources/models/model_sprites.hpp"

namespace craterline {

// The models of a tree of data. Each stays as it was first read, until it is reloaded.
class ModelLibrary {
public:
    ModelLibrary(FileTree files, Warn warn) : files_(std::move(files)), warn_(std::move(warn)) {}

    Result<ModelSprites> sprites_of(const std::string& name, models::SpriteLayout layout);

    // Reads again each model that has been asked for and has changed on the disk. True if any is now another. One that
    // has a fault stays as it was.
    bool reload();
    // Of one of those, until it is mended.
    std::optional<Error> fault() const;

private:
    struct Entry {
        Result<std::shared_ptr<const LoadedModel>> model;
        Digest stamp; // of its files' names, sizes and times
        std::optional<Error> fault;
    };
    Digest stamp_of(const std::string& name, const Entry& entry) const;
    Result<std::shared_ptr<const LoadedModel>> load(const std::string& name) const;

    FileTree files_;
    Warn warn_;
    std::map<std::string, Entry> entries_;
};

} // namespace craterline
