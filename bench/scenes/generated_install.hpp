#pragma once

#include <filesystem>

#include "files/file_tree.hpp"
#include "scene/frame.hpp"

// A stand-in for a StarCraft install. Every field is put at the offset that the formats give, without the product's
// writers, and every 4x4 block of art says where it is: red its column, green its row and blue a number for the file.
namespace craterline::scenes {

// Bytes that grow to hold whatever is put in them.
struct Fields {
    ByteBuffer bytes;

    Fields& put(std::size_t at, std::size_t width, std::initializer_list<std::int64_t> values);
    Fields& text(std::size_t at, std::string_view text);
    // A DXT1 texture, with its header.
    Fields& position_texture(std::size_t at, Size size, int blue);
    Fields& flat_texture(std::size_t at, Size size, std::uint16_t rgb565);
};

// The colour of a block.
Pixel position_color(int column, int row, int blue);

// Its frames are squares, 17 to a row.
struct GeneratedImage {
    int blue = 0;
    int frames = 17;
    int side = 4; // HD texels
    TexelPoint offset;
    Size box{64, 64};
    int scale = hd_texels_per_pixel;
    std::optional<std::uint16_t> teamcolor, emissive; // the one colour of each, in RGB565
};

ByteBuffer generate_anim(const GeneratedImage& image);

// The five tables that pose units. Unit, flingy, sprite, image and script have one number, as far as flingies go.
class GeneratedTables {
public:
    GeneratedTables();

    // Gives the script's slots their code. A jump to 0 leads to the start of that slot's own.
    void script(int id, const std::map<int, ByteBuffer>& code_by_slot);
    void write_to(const std::filesystem::path& folder) const;

    Fields units, flingy, sprites, images;

private:
    Fields code_;
    std::map<int, std::size_t> headers_;
};

// With a real one's sizes: 9,000 HD tiles to a tileset and 999 images of some megabytes. Most files are hard links.
void generate_full_install(const std::filesystem::path& folder);
// 430 units of every type, on ground of which no two neighbouring tiles are alike.
Result<Frame> crowd_for_install(const FileTree& data, Size tiles);

} // namespace craterline::scenes
