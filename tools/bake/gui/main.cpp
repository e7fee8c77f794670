#include <fmt/core.h>

#include "base/platform/new_file.hpp"
#include "base/workers.hpp"
#include "formats/image/png.hpp"
#include "pictures.hpp"

namespace craterline::gui_art {
namespace {

std::string mapped_images(const Picture& picture) {
    const int width = picture.size.width;
    const auto columns = [&](std::string_view suffix, int left, int right) {
        return fmt::format(
            "MappedImage {0}{1}\n  Texture = {0}.png\n  TextureWidth = {2}\n  TextureHeight = {3}\n"
            "  Coords = Left:{4} Top:0 Right:{5} Bottom:{3}\n  Status = NONE\nEnd\n\n",
            picture.name, suffix, width, picture.size.height, left, right);
    };
    if (!picture.is_strip) { return columns("", 0, width); }
    return columns("Left", 0, 6) + columns("Right", width - 6, width) + columns("Middle", 8, width - 8) +
           columns("Small", 8, 10);
}

Result<void> bake(const std::filesystem::path& folder) {
    Pictures all;
    for (const Pictures& some : {panels(), logo(), gadgets(), icons()}) {
        all.insert(all.end(), some.begin(), some.end());
    }
    std::vector<ByteBuffer> textures(all.size());
    Workers().for_each(all.size(), [&](std::size_t job) {
        Relief art(all[job].size);
        all[job].build(art);
        Image texture = art.lit();
        // The lowest bit of each colour is only grain, and a quarter of the size.
        for (Pixel& pixel : texture.pixels()) { pixel &= 0xFFFEFEFE; }
        textures[job] = encode_png(texture.view(), PngChannels::rgba, PngEffort::smallest);
    });
    std::string ini;
    for (std::size_t i = 0; i < all.size(); ++i) {
        CRL_TRY(os::write_file(folder / "Art/Textures" / (all[i].name + ".png"), textures[i]));
        ini += mapped_images(all[i]);
    }
    return os::write_file(folder / "Data/INI/MappedImages/HandCreated/Craterline.ini", bytes_of(ini));
}

} // namespace
} // namespace craterline::gui_art

int main(int argc, char** argv) try {
    if (argc != 2) {
        std::fputs("usage: bake_gui OUT_FOLDER\n", stderr);
        return 2;
    }
    const craterline::Result<void> baked = craterline::gui_art::bake(argv[1]);
    if (!baked) { fmt::print(stderr, "{}\n", baked.error().message()); }
    return baked ? 0 : 1;
} catch (const std::exception& fault) {
    std::fprintf(stderr, "bake_gui: %s\n", fault.what());
    return 1;
}
