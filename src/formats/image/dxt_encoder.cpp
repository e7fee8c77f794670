#include <algorithm>

#include <stb_dxt.h>

#include "formats/byte_reader.hpp"
#include "formats/byte_writer.hpp"
#include "formats/image/dxt_refit.hpp"
#include "formats/starcraft/art/color_table.hpp"

namespace craterline {
namespace {

// The least alpha that the format does not round to nothing.
constexpr unsigned least_visible_alpha(DxtFormat format) {
    if (format == DxtFormat::dxt1) { return 128; }
    return format == DxtFormat::dxt3 ? 9 : 1;
}

// stb fits all 16 texels, so the visible ones are repeated in the places of the others.
void encode_colors(const DxtTexels& texels, std::span<const Pixel> visible, unsigned least_alpha, std::uint8_t* block) {
    std::array<std::uint8_t, 64> bytes{};
    std::size_t stand_in = 0;
    for (std::size_t i = 0; i < texels.size(); ++i) {
        const Pixel color = alpha_of(texels[i]) >= least_alpha ? texels[i] : visible[stand_in++ % visible.size()];
        store_u32(&bytes[4 * i], rgba(blue_of(color), green_of(color), red_of(color)));
    }
    stb_compress_dxt_block(block, bytes.data(), 0, STB_DXT_NORMAL);
}

// Keeps a DXT1 block's end points, in the order that selects three colours and transparency.
void punch_holes(const DxtTexels& texels, std::uint8_t* block) {
    const std::uint16_t low = std::min(load_u16(block), load_u16(block + 2));
    const std::uint16_t high = std::max(load_u16(block), load_u16(block + 2));
    const std::array<Pixel, 4> palette = dxt_palette(low, high, false);
    const auto colors = std::span(palette).first<3>();
    std::uint32_t indices = 0;
    for (std::size_t i = 0; i < texels.size(); ++i) {
        const auto distance = [&](Pixel color) { return color_distance_squared(color, texels[i]); };
        const bool visible = alpha_of(texels[i]) >= least_visible_alpha(DxtFormat::dxt1);
        const std::uint32_t index = visible ? std::ranges::min_element(colors, {}, distance) - colors.begin() : 3;
        indices |= index << 2 * i;
    }
    store_u16(block, low);
    store_u16(block + 2, high);
    store_u32(block + 4, indices);
}

void encode_explicit_alpha(const DxtTexels& texels, std::uint8_t* block) {
    const auto nibble = [&](std::size_t i) { return (alpha_of(texels[i]) + 8) / 17; };
    for (std::size_t i = 0; i < 8; ++i) { block[i] = nibble(2 * i) | nibble(2 * i + 1) << 4; }
}

void encode_interpolated_alpha(const DxtTexels& texels, std::uint8_t* block) {
    std::array<std::uint8_t, 16> alphas{};
    std::ranges::transform(texels, alphas.begin(), alpha_of);
    stb_compress_bc4_block(block, alphas.data());
}

void encode_nearest(DxtFormat format, const DxtTexels& texels, unsigned least_alpha, std::uint8_t* block) {
    DxtTexels kept{};
    const std::span<const Pixel> visible(kept.begin(), std::ranges::copy_if(texels, kept.begin(), [&](Pixel p) {
                                                           return alpha_of(p) >= least_alpha;
                                                       }).out);
    if (visible.empty()) {
        std::fill_n(block, dxt_block_bytes(format), 0);
        if (format == DxtFormat::dxt1) { store_u32(block + 4, 0xFFFFFFFF); }
    } else if (format == DxtFormat::dxt1) {
        encode_colors(texels, visible, least_alpha, block);
        if (visible.size() < texels.size()) { punch_holes(texels, block); }
    } else {
        (format == DxtFormat::dxt3 ? encode_explicit_alpha : encode_interpolated_alpha)(texels, block);
        encode_colors(texels, visible, least_alpha, block + 8);
    }
}

} // namespace

void encode_dxt_block(DxtFormat format, const DxtTexels& texels, std::uint8_t* block, DxtSource source) {
    const bool is_dxt1 = format == DxtFormat::dxt1;
    const bool keeps_hidden_colors = source == DxtSource::decoded_channels && !is_dxt1;
    encode_nearest(format, texels, keeps_hidden_colors ? 0 : least_visible_alpha(format), block);
    if (source == DxtSource::painted) { return; }
    refit_dxt_colors(format, texels, is_dxt1 ? block : block + 8);
    if (format == DxtFormat::dxt5) { refit_dxt5_alpha(texels, block); }
}

void encode_dxt_blocks(DxtFormat format, ConstImageView straight, std::uint8_t* blocks, std::size_t row_bytes,
                       DxtSource source, TexelPoint phase) {
    const std::size_t block_bytes = dxt_block_bytes(format);
    // Masks and empty margins repeat one block for most of an image.
    DxtTexels previous{};
    const std::uint8_t* previous_block = nullptr;
    for (int top = -phase.y; top < straight.height; top += dxt_block_side) {
        std::uint8_t* block = blocks + (top + phase.y) / dxt_block_side * row_bytes;
        for (int left = -phase.x; left < straight.width; left += dxt_block_side, block += block_bytes) {
            DxtTexels texels;
            for (int y = 0; y < dxt_block_side; ++y) {
                const Pixel* row = straight.row(std::clamp(top + y, 0, straight.height - 1));
                for (int x = 0; x < dxt_block_side; ++x) {
                    texels[y * dxt_block_side + x] = row[std::clamp(left + x, 0, straight.width - 1)];
                }
            }
            if (previous_block && texels == previous) {
                std::copy_n(previous_block, block_bytes, block);
            } else {
                encode_dxt_block(format, texels, block, source);
                previous = texels;
                previous_block = block;
            }
        }
    }
}

} // namespace craterline
