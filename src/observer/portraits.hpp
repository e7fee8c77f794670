#pragma once

#include "gui/assets.hpp"
#include "view/renderer.hpp"

namespace craterline {

// Pictures of units for a GUI: a close view of a model, or else the sprite from above. It has a renderer of its own, so
// that the game's art stays pinned.
class Portraits {
public:
    Portraits(const FileTree& data, bool waits_for_art, const Warn& warn);

    // The name of an image that it has put into `assets`.
    std::string of(const UnitTraits& type, Pixel color, gui::Assets& assets);
    // Whether a name is that of a stand-in, and so worth asking for again.
    static bool is_a_draft(std::string_view name) { return name.ends_with(" draft"); }

private:
    struct Sitting;
    // Null for art with no model.
    const Sitting* sitting_for(const UnitTraits& type);
    Image from_above(const UnitTraits& type, Pixel color);

    Renderer renderer_;
    Setting stage_;
    ArtSet art_;
    std::map<std::string, std::shared_ptr<Sitting>> sittings_; // by type
    std::unique_ptr<ArtQueue> queue_;                          // null if it waits for art
};

} // namespace craterline
