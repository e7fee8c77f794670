#pragma once

#include <map>

#include "art/sprite_set.hpp"
#include "art/staging.hpp"
#include "files/file_tree.hpp"

namespace craterline {

namespace starcraft {
class Install;
struct UnitArt;
} // namespace starcraft

// How a type is drawn.
struct TypeArt {
    const SpriteSet* model = nullptr; // null when there is no art
    float scale = 1;
    Pixel tint = 0;
    const Staging* staging = nullptr;
    const starcraft::UnitArt* installed = nullptr; // drawn in place of the model, which then only times the shots

    // As a rule, one for each turn of the attack clip.
    float ticks_between_shots() const;
};

// What makes a model fit `size` map pixels of ground.
float scale_to(Size size, const SpriteSet& model);

// Names to art. Files are opened when first asked for, and each fault is warned of once.
class ArtSet {
public:
    ArtSet(FileTree files, Warn warn);
    ~ArtSet();

    // `art/NAME.toml`, or else a StarCraft install's art, or else the model that stands in for the name, scaled to
    // `size` map pixels of ground.
    TypeArt look(const std::string& name, Size size);
    // `art/NAME.toml` alone, and quickly. The empty name has no art.
    const TypeArt& own_look(std::string_view name);
    // `art/low/NAME.toml`, the same thing from eye level; null when it has none.
    const SpriteSet* low_model(const SpriteSet& from_above);
    // Whatever the data holds of one, which may be nothing.
    starcraft::Install& install();
    // Between pictures: lets go of what is kept outside the art cache, once that has grown large.
    void make_room();
    ConstImageView warp_texture();

private:
    struct StandIn {
        std::string model;
        std::optional<float> scale;
        Pixel tint = 0;
    };
    template <class Entry>
    using Table = std::optional<std::map<std::string, Entry>>; // read when first needed
    template <class Entry, class Read>
    const Entry* find_in(Table<Entry>& table, std::string_view path, Read read, const std::string& name);

    const SpriteSet* model(const std::string& name);
    const Staging* staging(const std::string& name);
    const StandIn* stand_in(const std::string& name);
    Result<ArtImage*> image(const std::string& path);

    FileTree files_;
    Warn warn_;
    std::deque<SpriteSet> models_;
    std::map<std::string, TypeArt, std::less<>> own_looks_;
    std::map<std::string, std::unique_ptr<ArtImage>> images_;
    std::map<const SpriteSet*, const SpriteSet*> low_models_;
    std::unique_ptr<starcraft::Install> install_;
    Table<StandIn> stand_ins_;
    Table<Staging> stagings_;
    Image warp_texture_;
};

} // namespace craterline
