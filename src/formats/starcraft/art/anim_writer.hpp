#pragma once

#include <optional>

#include "formats/image/dds.hpp"

namespace craterline {

// One image of an `.anim`. Its box and offsets are in HD texels at scales 4 and 2, and in map pixels at scale 1.
struct NewAnimImage {
    struct Plane {
        std::string name;
        std::optional<DxtFormat> format; // none for the SD form's mask, which takes the red channel
        DxtSource source = DxtSource::painted;
    };
    struct Frame {
        TexelRect in_box;
        std::vector<Image> layers; // straight; those that are not empty cover `in_box` at the file's scale
    };

    Size box;
    std::vector<Plane> layers;
    std::vector<Frame> frames; // equal ones share their texels
};

// Writes an `.anim` an image at a time. At scale 1 it is the SD form, with any number of images; otherwise it has one.
class AnimWriter {
public:
    // `layer_names` are those of every image.
    static Result<AnimWriter> create(int scale, std::span<const std::string> layer_names, std::size_t image_count = 1);

    Result<void> add(const NewAnimImage& image);
    void add_reference(std::size_t other_image);
    ByteBuffer finish() && { return std::move(file_); }

private:
    AnimWriter(int scale, std::vector<std::string> slots) : scale_(scale), slots_(std::move(slots)) {}
    void begin_entry(std::size_t frame_count, std::size_t reference, Size box);

    int scale_;
    std::vector<std::string> slots_;
    std::size_t added_ = 0;
    ByteBuffer file_;
};

} // namespace craterline
