#include "formats/image/dxt_refit.hpp"

#include <bit>
#include <optional>
#include <utility>

#include "base/grid.hpp"
#include "formats/byte_writer.hpp"

namespace craterline {
namespace {

// Up to `Most` different values.
template <std::size_t Most>
struct SmallSet {
    std::array<int, Most> held{};
    std::size_t count = 0;

    // False when there is no room.
    bool add(unsigned value) {
        if (std::ranges::count(values(), static_cast<int>(value)) != 0) { return true; }
        if (count == Most) { return false; }
        held[count++] = static_cast<int>(value);
        return true;
    }
    std::span<int> values() { return std::span(held).first(count); }
};

constexpr Pixel color_bits = 0xFFFFFF;

struct Channel {
    int shift, bits, shift_in_565;

    int of(int color) const { return color >> shift & 255; }
    int widened(int level) const { return level << (8 - bits) | level >> (2 * bits - 8); }
};
constexpr std::array<Channel, 3> channels_565{{{16, 5, 11}, {8, 6, 5}, {0, 5, 0}}};

using Ends = std::pair<int, int>;

// The ends of a line of `steps` steps on which the colours lie, in order, at the set bits of `places`.
std::optional<Ends> fit_channel(Channel channel, std::span<const int> colors, unsigned places, int steps) {
    const int levels = 1 << channel.bits;
    const int last = std::bit_width(places) - 1;
    for (int from = 0; from < levels; ++from) {
        const int start = channel.widened(from);
        const int end = last == 0 ? start : (steps * channel.of(colors.back()) - (steps - last) * start) / last;
        const int guess = end >> (8 - channel.bits);
        for (int to = std::max(guess - 1, 0); to <= std::min(guess + 1, levels - 1); ++to) {
            unsigned rest = places;
            const auto lies_there = [&](int color) {
                const int place = std::countr_zero(std::exchange(rest, rest & (rest - 1)));
                return ((steps - place) * start + place * channel.widened(to)) / steps == channel.of(color);
            };
            if (std::ranges::all_of(colors, lies_there)) { return Ends{from, to}; }
        }
    }
    return std::nullopt;
}

std::optional<Ends> fit_line(std::span<const int> colors, int steps) {
    for (unsigned places = 1; places < 2U << steps; ++places) {
        if (std::cmp_not_equal(std::popcount(places), colors.size())) { continue; }
        Ends ends;
        const auto fits = [&](Channel channel) {
            const std::optional<Ends> levels = fit_channel(channel, colors, places, steps);
            ends.first |= levels.value_or(Ends()).first << channel.shift_in_565;
            ends.second |= levels.value_or(Ends()).second << channel.shift_in_565;
            return levels.has_value();
        };
        if (std::ranges::all_of(channels_565, fits)) { return ends; }
    }
    return std::nullopt;
}

// Each texel's place in the palette, packed from the lowest bits.
template <std::size_t Count>
std::optional<std::uint64_t> indices_in(const std::array<Pixel, Count>& palette, const DxtTexels& texels, Pixel bits) {
    std::uint64_t indices = 0;
    for (std::size_t i = 0; i < texels.size(); ++i) {
        const auto found = std::ranges::find(palette, texels[i] & bits, [&](Pixel color) { return color & bits; });
        if (found == palette.end()) { return std::nullopt; }
        indices |= static_cast<std::uint64_t>(found - palette.begin()) << std::countr_zero(Count) * i;
    }
    return indices;
}

bool store_alpha(int first, int last, const DxtTexels& texels, std::uint8_t* block) {
    if (!std::in_range<std::uint8_t>(first) || !std::in_range<std::uint8_t>(last)) { return false; }
    const std::optional<std::uint64_t> indices = indices_in(dxt_alpha_palette(first, last), texels, ~color_bits);
    if (!indices) { return false; }
    store_u16(block, first | last << 8);
    store_u16(block + 2, *indices);
    store_u32(block + 4, *indices >> 16);
    return true;
}

// Tries the least and the most alpha at each two places of a line. One of 7 steps is stored from its high end.
bool refit_alpha_line(int least, int most, int steps, const DxtTexels& texels, std::uint8_t* block) {
    for (int apart = steps; apart > 0; --apart) {
        for (int below = 0; below + apart <= steps; ++below) {
            const int low = least - (most - least) * below / apart;
            const int high = most + (most - least) * (steps - below - apart) / apart;
            for (const int lower : {0, -1, 1, -2, 2}) {
                for (const int higher : {0, 1, -1, 2, -2}) {
                    const Ends ends = steps == 7 ? Ends{high + higher, low + lower} : Ends{low + lower, high + higher};
                    if (store_alpha(ends.first, ends.second, texels, block)) { return true; }
                }
            }
        }
    }
    return false;
}

// Those with more colours than a block can hold, counted up to `enough`.
std::size_t crowded_blocks(std::span<const ConstImageView> images, TexelPoint phase, std::size_t enough) {
    std::size_t crowded = 0;
    for (const ConstImageView image : images) {
        for (int top = -phase.y; top < image.height && crowded < enough; top += dxt_block_side) {
            for (int left = -phase.x; left < image.width; left += dxt_block_side) {
                SmallSet<4> colors;
                bool fits = true;
                for_each_point(
                    TexelRect::at({left, top}, {dxt_block_side, dxt_block_side}).clipped(TexelRect::of(image.size())),
                    [&](TexelPoint at) { fits = fits && colors.add(image.at(at.x, at.y) & color_bits); });
                crowded += fits ? 0 : 1;
            }
        }
    }
    return crowded;
}

} // namespace

bool refit_dxt_colors(DxtFormat format, const DxtTexels& texels, std::uint8_t* block) {
    const bool is_dxt1 = format == DxtFormat::dxt1;
    SmallSet<4> colors;
    for (const Pixel texel : texels) {
        if ((!is_dxt1 || texel != 0) && !colors.add(texel & color_bits)) { return false; }
    }
    if (colors.count == 0) { return false; }
    const auto spread = [&](Channel channel) {
        const auto range = std::ranges::minmax(colors.values(), {}, [&](int color) { return channel.of(color); });
        return channel.of(range.max) - channel.of(range.min);
    };
    const Channel widest = std::ranges::max(channels_565, {}, spread);
    // Not `sort`, in which GCC 12 sees a read past so short an array.
    std::ranges::partial_sort(colors.values(), colors.values().end(), {}, [&](int color) { return widest.of(color); });

    for (int steps = 3; steps >= (is_dxt1 ? 2 : 3); --steps) {
        const std::optional<Ends> ends = fit_line(colors.values(), steps);
        if (!ends) { continue; }
        // The order of the ends is what selects three colours or four.
        const int first = steps == 3 ? std::max(ends->first, ends->second) : std::min(ends->first, ends->second);
        const int last = ends->first + ends->second - first;
        const auto palette = dxt_palette(first, last, !is_dxt1 || first > last);
        if (const auto indices = indices_in(palette, texels, is_dxt1 ? ~Pixel{0} : color_bits)) {
            store_u16(block, first);
            store_u16(block + 2, last);
            store_u32(block + 4, *indices);
            return true;
        }
    }
    return false;
}

bool refit_dxt5_alpha(const DxtTexels& texels, std::uint8_t* block) {
    SmallSet<8> all;
    SmallSet<8> partial; // a line of 5 steps has 0 and 255 besides
    for (const Pixel texel : texels) {
        if (!all.add(alpha_of(texel))) { return false; }
        if (alpha_of(texel) % 255 != 0) { partial.add(alpha_of(texel)); }
    }
    const auto refit = [&](std::span<const int> alphas, int steps) {
        return !alphas.empty() &&
               refit_alpha_line(std::ranges::min(alphas), std::ranges::max(alphas), steps, texels, block);
    };
    return refit(all.values(), 7) || refit(partial.values(), 5);
}

TexelPoint dxt_phase_of(std::span<const ConstImageView> images) {
    TexelPoint best;
    std::size_t fewest = SIZE_MAX;
    for_each_point(TexelRect::of({dxt_block_side, dxt_block_side}), [&](TexelPoint phase) {
        if (const std::size_t crowded = crowded_blocks(images, phase, fewest); crowded < fewest) {
            fewest = crowded;
            best = phase;
        }
    });
    return best;
}

} // namespace craterline
