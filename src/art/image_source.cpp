#include "art/image_source.hpp"

#include "formats/starcraft/art/anim_layout.hpp"

namespace craterline {

Result<ImageSource> source_of(const File& file, const Anim& anim) {
    if (!anim.layer("diffuse")) {
        return fail(error_at_byte(file.name, anim_layout::names_at, "there is no layer named \"diffuse\""));
    }
    const auto decode = [anim, owner = file.owner](std::size_t frame, ImageSource::Plane plane) {
        constexpr std::array<std::string_view, 3> names{"diffuse", "teamcolor", "emissive"};
        const AnimLayer* layer = anim.layer(names[static_cast<std::size_t>(plane)]);
        return layer ? layer->decode(anim.frames[frame].atlas) : Image();
    };
    return ImageSource{anim.scale, anim.box, anim.frames, decode};
}

} // namespace craterline
