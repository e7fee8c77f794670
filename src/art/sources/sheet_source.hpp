#pragma once

#include <map>

#include "art/sources/art_source.hpp"
#include "files/file_tree.hpp"

namespace craterline {

// Sprite sheets: `art/NAME.toml` with its `.anim` files, and `art/low/NAME.toml` for the same thing from eye level.
class SheetSource final : public ArtSource {
public:
    SheetSource(FileTree files, Warn warn) : files_(std::move(files)), warn_(std::move(warn)) {}

    bool has(const std::string& name) override;
    TypeArt open(const std::string& name) override;
    void pose(const SeenUnit& unit, const TypeArt& art, const Viewpoint& viewpoint, PosedSprites& out) override;

private:
    // These give null for what cannot be read.
    const SpriteSet* sprite_set(const std::string& name);
    const SpriteSet* from_eye_level(const SpriteSet& from_above);
    Result<ArtImage*> image(const std::string& path);
    void pose_mound(const SeenUnit& unit, const Viewpoint& viewpoint, bool is_over_body, PosedSprites& out);

    FileTree files_;
    Warn warn_;
    std::map<std::string, std::optional<SpriteSet>> sprite_sets_;
    std::map<const SpriteSet*, const SpriteSet*> from_eye_level_;
    std::map<std::string, std::unique_ptr<ArtImage>> images_;
};

} // namespace craterline
