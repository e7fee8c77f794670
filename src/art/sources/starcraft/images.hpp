#pragma once

#include "art/art_image.hpp"
#include "art/sources/starcraft/classic_image.hpp"
#include "art/sources/starcraft/tables.hpp"

namespace craterline::starcraft {

constexpr int first_circle_image = 561, last_circle_image = 580;

// An install's images by id, each from the finest art that it has: HD, HD2, SD, then the classic GRP. A file is opened
// when first asked for; a damaged one is warned of, and the next level serves.
class Images {
public:
    Images(const FileTree& files, const Tables& tables, Warn warn);

    // Null for an image with no art, and for any id that is no image.
    ArtImage* image(int id) {
        if (id < 0 || id >= image_count) { return nullptr; }
        if (!by_id_[id]) { by_id_[id] = open(id); }
        return *by_id_[id];
    }
    // Opens nothing.
    bool has_art(int id) const;
    MapPoint point(int id, PointFile file, std::size_t frame, std::size_t index);

    // Classic art takes its colours from the tileset. Its sprites must then be decoded again.
    void use_palette_of(std::string_view tileset);

private:
    struct Points {
        File file;
        AttachPoints points;
    };

    // With the id of the image whose file it is.
    std::vector<std::pair<std::string, int>> anim_paths(int id) const;
    std::string grp_path(int id) const;
    ArtImage* open(int id);
    Result<ImageSource> open_hd(int id, const std::string& path);
    Result<ImageSource> open_sd(int id);
    Result<ImageSource> open_classic(int id);
    Result<ImageSource> anim_source(int id, const File& file, Result<Anim> anim);
    Result<Size> classic_size(int id);

    FileTree files_, index_;
    const Tables& tables_;
    Warn warn_;
    std::optional<SdAnim> sd_;
    std::optional<ColorTable> palette_;
    std::vector<Size> classic_sizes_;
    std::vector<std::optional<ArtImage*>> by_id_;
    std::map<std::string, std::unique_ptr<ArtImage>> by_path_; // null for a damaged file
    std::map<std::uint32_t, Points> points_;                   // by name
};

} // namespace craterline::starcraft
