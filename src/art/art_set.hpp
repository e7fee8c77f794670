#pragma once

#include <map>

#include "art/sources/art_source.hpp"
#include "files/file_tree.hpp"

namespace craterline {

class ModelLibrary;

// Names to art, from whichever source has them. Files are opened when first asked for, and each fault is warned of
// once.
class ArtSet {
public:
    // StarCraft's art is looked for in `install` instead, if that is given.
    ArtSet(FileTree files, Warn warn, std::optional<FileTree> install = {});
    ArtSet(const ArtSet&) = delete;
    ArtSet& operator=(const ArtSet&) = delete;
    ~ArtSet();

    // The type's own art, or else the art that stands in for it, scaled to `size` map pixels of ground.
    TypeArt art_of(const std::string& name, Size size);
    // Its own alone, and quickly. The empty name has no art.
    const TypeArt& named(std::string_view name);
    // The same, but null and with no warning where no source has it.
    const TypeArt* find(const std::string& name);
    ConstImageView warp_texture();

    // Opens all that a type shows and the effects that it stages, so that their first frames are as quick as any.
    void prepare(const std::string& name, Size size);
    // As ModelLibrary has them.
    bool reload_models();
    std::optional<Error> model_fault() const;
    // Forgets all art, so that it is opened afresh. None of it may be in the art cache.
    void reopen();

    // These ask each source in turn.
    void use_terrain(const Terrain& terrain);
    std::optional<TileArt> tile_art(const Terrain& terrain);
    void pose_scenery(const Snapshot& seen, const Viewpoint& viewpoint, PosedSprites& out);

private:
    struct StandIn {
        std::string name;
        std::optional<float> scale;
        Pixel tint = 0;
    };
    template <class Entry>
    using Table = std::optional<std::map<std::string, Entry>>; // read when first needed

    template <class Entry, class Read>
    const Entry* find_in(Table<Entry>& table, std::string_view path, Read read, const std::string& name);
    const Staging* staging(const std::string& name);
    const StandIn* stand_in(const std::string& name);
    ArtSource* source_of(const std::string& name) const;

    FileTree files_, install_;
    Warn warn_;
    std::unique_ptr<ModelLibrary> models_;
    std::vector<std::unique_ptr<ArtSource>> sources_; // the first that has a name wins
    std::map<std::string, TypeArt, std::less<>> named_;
    Table<StandIn> stand_ins_;
    Table<Staging> stagings_;
    Image warp_texture_;
};

} // namespace craterline
