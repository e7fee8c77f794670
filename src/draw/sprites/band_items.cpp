#include "draw/sprites/band.hpp"

namespace craterline {
namespace {

using List = Sprite::List;

// The part of an item's sprite that falls in a band.
struct Piece {
    const Band& band;
    const DrawItem& item;
    int top, bottom; // rows of the sprite
    ChunkTarget target;

    bool has(List list) const { return item.sprite->has(list); }
    ChunkRun chunks(List list) const { return item.sprite->rows(list, top, bottom); }
};

Piece piece_of(const Band& band, const DrawItem& item, ScreenRect shown, const Sprite* upcoming) {
    // Padding is transparent, so it may spill over the item's own edge, but not over the target's.
    const bool cut_right = item.area.right < item.corner.x + item.sprite->bounds().width();
    const int left = shown.left - item.corner.x;
    const int right = (cut_right ? shown.right : band.pixels.width) - item.corner.x;
    return {band,
            item,
            shown.top - item.corner.y,
            shown.bottom - item.corner.y,
            {band.pixels.pixels, band.pixels.stride, (item.corner.y - band.top) * band.pixels.stride + item.corner.x,
             left > 0 || right < item.sprite->padded_width(), left, right, upcoming ? upcoming->storage() : nullptr,
             upcoming ? upcoming->bytes() : 0}};
}

void draw_unchanged(const Piece& piece) {
    const Kernels& kernels = *piece.band.kernels;
    if (piece.has(List::shade)) {
        kernels.shade_chunks(piece.chunks(List::shade), piece.target);
        return;
    }
    if (piece.has(List::solid)) { kernels.copy_chunks(piece.chunks(List::solid), piece.target); }
    if (piece.has(List::blended)) { kernels.blend_chunks(piece.chunks(List::blended), piece.target); }
    if (piece.has(List::tinted)) {
        kernels.blend_tinted_chunks(piece.chunks(List::tinted), piece.target, piece.item.color);
    }
}

// A copy of a piece's chunks that the rarer modes may change before it is drawn.
struct Scratch {
    std::vector<ChunkPlace> places;
    std::vector<Pixel> pixels;
    std::vector<Pixel> filling;

    void gather(const Piece& piece) {
        places.clear();
        pixels.clear();
        for (const List list : sprite_lists) {
            if (!piece.has(list)) { continue; }
            const ChunkRun run = piece.chunks(list);
            const std::size_t count = run.count * chunk_width;
            places.insert(places.end(), run.places, run.places + run.count);
            if (list == List::shade) {
                for (const std::uint8_t depth : std::span(run.bytes, count)) { pixels.push_back(shade_pixel(depth)); }
            } else {
                pixels.insert(pixels.end(), run.pixels, run.pixels + count);
            }
            if (list == List::tinted) {
                piece.band.kernels->tint_pixels(std::span(pixels).last(count), run.bytes, piece.item.color);
            }
        }
    }

    // `source(column, row)` gives the filling at a point of the sprite.
    template <class Source>
    void fill_shape(const Kernels& kernels, unsigned amount, Source source) {
        filling.resize(pixels.size());
        Pixel* out = filling.data();
        for (const ChunkPlace place : places) {
            for (int i = 0; i < chunk_width; ++i) { *out++ = source(place.x + i, place.y); }
        }
        kernels.fill_shape_pixels(pixels, filling.data(), amount);
    }
};

// Displaces along the row only, because the rows above and below may belong to another thread.
Pixel shimmer_at(const Piece& piece, int column, int row) {
    constexpr std::array<int, 16> ripple{0, 2, 3, 4, 4, 4, 3, 2, 0, -2, -3, -4, -4, -4, -3, -2};
    const DrawItem& item = piece.item;
    const int along = (row * 6 + column * 2) / std::max<int>(item.amount, 1) + item.phase;
    const int x = item.corner.x + column + ripple[along % ripple.size()] * item.amount / 4;
    const Pixel beside =
        piece.band.pixels.at(std::clamp(x, 0, piece.band.pixels.width - 1), item.corner.y - piece.band.top + row);
    // A faint sheen, or nothing would show on plain ground.
    return add_saturated(beside, static_cast<unsigned>(ripple[(along + 4) % ripple.size()] + 4) * rgba(1, 2, 3, 0));
}

void draw_changed(const Piece& piece, ConstImageView warp_texture) {
    thread_local Scratch scratch;
    const Kernels& kernels = *piece.band.kernels;
    const DrawItem& item = piece.item;
    scratch.gather(piece);
    if (item.mode == DrawMode::hallucination) {
        kernels.hallucinate_pixels(scratch.pixels);
    } else if (item.mode == DrawMode::shimmer) {
        scratch.fill_shape(kernels, 255, [&](int column, int row) { return shimmer_at(piece, column, row); });
    } else if (item.mode == DrawMode::warp) {
        scratch.fill_shape(kernels, item.amount, [&](int column, int row) {
            return warp_texture.at(column % warp_texture.width,
                                   (row + item.phase * warp_texture.height / 256) % warp_texture.height);
        });
    }
    if (item.factor != unchanged) { kernels.multiply_pixels(scratch.pixels, item.factor); }
    const ChunkRun run{scratch.places.data(), scratch.pixels.data(), nullptr, scratch.places.size()};
    (item.mode == DrawMode::additive ? kernels.add_chunks : kernels.blend_chunks)(run, piece.target);
}

void draw_fill(ImageView area, Pixel color) {
    if (alpha_of(color) == 255) {
        fill_pixels(area, color);
        return;
    }
    for (int y = 0; y < area.height; ++y) {
        for (Pixel& pixel : std::span(area.row(y), area.width)) { pixel = over(color, pixel); }
    }
}

} // namespace

void draw_shape(const Band& band, const DrawItem& item, Pixel label) {
    const ScreenRect shown = item.area.clipped(band.area());
    if (shown.empty()) { return; }
    if (item.mode == DrawMode::fill) { return fill_pixels(band.part(shown), label); }
    const Piece piece = piece_of(band, item, shown, nullptr);
    for (const List list : {List::solid, List::blended, List::tinted}) {
        if (!piece.has(list)) { continue; }
        const ChunkRun run = piece.chunks(list);
        for_each_chunk(run, piece.target, [label, pixels = run.pixels](Pixel* __restrict below, std::size_t first) {
            for (int i = 0; i < chunk_width; ++i) {
                const auto covered = static_cast<Pixel>(static_cast<std::int32_t>(pixels[first + i]) >> 31);
                below[i] = (label & covered) | (below[i] & ~covered);
            }
        });
    }
}

void draw_item(const Band& band, const DrawList& list, const DrawItem& item, const Sprite* upcoming) {
    const ScreenRect shown = item.area.clipped(band.area());
    if (shown.empty()) { return; }
    if (item.mode == DrawMode::fill) {
        draw_fill(band.part(shown), item.color);
    } else if (item.mode == DrawMode::normal && item.factor == unchanged) {
        draw_unchanged(piece_of(band, item, shown, upcoming));
    } else {
        draw_changed(piece_of(band, item, shown, upcoming), list.warp_texture);
    }
}

} // namespace craterline
