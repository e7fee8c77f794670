#pragma once

#include "tools/exchange/art_index.hpp"
#include "tools/exchange/palette_matcher.hpp"

namespace craterline {

// Gives the pixels of an index's frames. It is all that `pack` knows of where they are kept.
class FrameLoader {
public:
    FrameLoader(const ArtIndex& index, std::filesystem::path index_path)
        : index_(index), index_path_(std::move(index_path)), matcher_(index.palette) {}

    struct Frame {
        TexelRect in_box;
        std::vector<Image> layers; // straight and of one size; transparent where the index names no file
        PaletteIndices indices;    // in place of those, in a paletted format
    };
    Result<Frame> load(const ArtIndex::Entry& entry, std::size_t frame);

    // What the format could not keep of the frames so far.
    void warn_of_losses(const Warn& warn) const;

private:
    struct Loss {
        std::string first_file;
        std::size_t files = 0;

        void add(const std::string& file) { first_file = files++ == 0 ? file : first_file; }
    };

    Result<void> load_layer(const std::string& path, Coding coding, Frame& frame, Image& image);

    const ArtIndex& index_;
    std::filesystem::path index_path_;
    PaletteMatcher matcher_;
    Loss stray_colors_, soft_alpha_;
};

} // namespace craterline
