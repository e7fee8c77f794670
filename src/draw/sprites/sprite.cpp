#include "draw/sprites/sprite.hpp"

#include <cstring>
#include <numeric>

#include "draw/sprites/pixel_rules.hpp"

namespace craterline {
namespace {

// Below this many, walking one more list costs more than blending its chunks would.
constexpr std::size_t fewest_solid_chunks = 24;

struct StoredShape {
    ScreenRect bounds;
    std::array<std::uint32_t, 3> ends{};
    int padded_width = 0, is_shade = 0;
};

ScreenRect drawn_part(ConstImageView image) {
    ScreenRect drawn{image.width, image.height, 0, 0};
    for (int y = 0; y < image.height; ++y) {
        const Pixel* row = image.row(y);
        int left = 0;
        int right = image.width;
        while (left < right && row[left] == 0) { ++left; }
        while (left < right && row[right - 1] == 0) { --right; }
        if (left < right) {
            drawn = {std::min(drawn.left, left), std::min(drawn.top, y), std::max(drawn.right, right), y + 1};
        }
    }
    return drawn.empty() ? ScreenRect{} : drawn;
}

} // namespace

class Sprite::Cutter {
public:
    Cutter(ConstImageView image, std::span<const std::uint8_t> mask, bool shade)
        : image_(image), mask_(mask), shade_(shade), drawn_(drawn_part(image)) {}

    Sprite cut(ScreenPoint corner) {
        Sprite sprite;
        if (drawn_.empty()) { return sprite; }
        sprite.bounds_ = drawn_.moved(corner);
        sprite.padded_width_ = find_chunks();
        sprite.is_shade_ = shade_;
        for (const Chunk& chunk : chunks_) { ++sprite.ends_[place_of(chunk.list)]; }
        std::partial_sum(sprite.ends_.begin(), sprite.ends_.end(), sprite.ends_.begin());

        sprite.allocate();
        for (const List list : sprite_lists) {
            if (sprite.has(list)) { write(list, sprite); }
        }
        return sprite;
    }

private:
    struct Chunk {
        ChunkPlace place;
        List list;
        std::array<Pixel, chunk_width> pixels;
        std::array<std::uint8_t, chunk_width> bytes;
    };

    std::size_t count(List list) const { return std::ranges::count(chunks_, list, &Chunk::list); }

    Chunk chunk_at(int x, int y) const {
        Chunk chunk{{static_cast<std::uint16_t>(x - drawn_.left), static_cast<std::uint16_t>(y - drawn_.top)}};
        bool masked = false;
        Pixel common = ~0U;
        for (int i = 0; i < chunk_width; ++i) {
            if (x + i < image_.width) {
                chunk.pixels[i] = image_.at(x + i, y);
                if (shade_) { chunk.bytes[i] = shade_depth(alpha_of(chunk.pixels[i])); }
                if (!mask_.empty() && chunk.pixels[i] != 0) { chunk.bytes[i] = mask_[y * image_.width + x + i]; }
            }
            masked = masked || chunk.bytes[i] != 0;
            common &= chunk.pixels[i];
        }
        const List untinted = alpha_of(common) == 255 ? List::solid : List::blended;
        const List colored = masked ? List::tinted : untinted;
        chunk.list = shade_ ? List::shade : colored;
        return chunk;
    }

    // Returns the columns that they cover.
    int find_chunks() {
        int right = 0;
        for (int y = drawn_.top; y < drawn_.bottom; ++y) {
            for (int x = drawn_.left; x < drawn_.right;) {
                if (image_.at(x, y) == 0) {
                    ++x;
                    continue;
                }
                chunks_.push_back(chunk_at(x, y));
                x += chunk_width;
                right = std::max(right, x);
            }
        }
        if (count(List::solid) < fewest_solid_chunks) {
            for (Chunk& chunk : chunks_) { chunk.list = chunk.list == List::solid ? List::blended : chunk.list; }
        }
        return right - drawn_.left;
    }

    void write(List list, Sprite& sprite) const {
        const Layout parts = sprite.layout();
        std::uint32_t* const row_starts = parts.row_starts + place_of(list) * drawn_.height();
        std::uint32_t index = sprite.start_of(list);
        int row = 0;
        for (const Chunk& chunk : chunks_) {
            if (chunk.list != list) { continue; }
            while (row <= chunk.place.y) { row_starts[row++] = index; }
            parts.places[index] = chunk.place;
            if (!shade_) { std::ranges::copy(chunk.pixels, parts.pixels + index * chunk_width); }
            if (has_bytes(list)) { std::ranges::copy(chunk.bytes, parts.bytes + index * chunk_width); }
            ++index;
        }
        std::fill(row_starts + row, row_starts + drawn_.height(), index);
    }

    ConstImageView image_;
    std::span<const std::uint8_t> mask_;
    bool shade_;
    ScreenRect drawn_;
    std::vector<Chunk> chunks_;
};

Sprite Sprite::from_colors(ConstImageView image, std::span<const std::uint8_t> mask, ScreenPoint corner) {
    return Cutter(image, mask, false).cut(corner);
}

Sprite Sprite::from_shade(ConstImageView image, ScreenPoint corner) { return Cutter(image, {}, true).cut(corner); }

void Sprite::allocate() {
    const auto buffer = std::make_shared<AlignedBuffer<std::byte>>(bytes());
    storage_ = {buffer, buffer->data()};
    std::fill_n(storage_.get(), bytes_before_pixels(), std::byte{});
    *reinterpret_cast<Serial*>(storage_.get()) = new_serial();
}

Sprite Sprite::sharing(const std::shared_ptr<const Sprite>& whole) {
    Sprite copy = *whole;
    copy.storage_ = {whole, whole->storage_.get()};
    return copy;
}

ByteBuffer Sprite::to_bytes() const {
    if (bounds_.empty()) { return {}; }
    const StoredShape shape{bounds_, ends_, padded_width_, is_shade_ ? 1 : 0};
    ByteBuffer stored(sizeof(shape) + bytes() - sizeof(Serial));
    std::memcpy(stored.data(), &shape, sizeof(shape));
    std::memcpy(&stored[sizeof(shape)], storage_.get() + sizeof(Serial), bytes() - sizeof(Serial));
    return stored;
}

Sprite Sprite::from_bytes(Bytes bytes) {
    Sprite sprite;
    if (bytes.empty()) { return sprite; }
    StoredShape shape;
    std::memcpy(&shape, bytes.data(), sizeof(shape));
    sprite.bounds_ = shape.bounds;
    sprite.ends_ = shape.ends;
    sprite.padded_width_ = shape.padded_width;
    sprite.is_shade_ = shape.is_shade != 0;
    sprite.allocate();
    std::memcpy(sprite.storage_.get() + sizeof(Serial), &bytes[sizeof(shape)], sprite.bytes() - sizeof(Serial));
    return sprite;
}

std::size_t Sprite::most_bytes(Size size) {
    const std::size_t per_chunk = sizeof(ChunkPlace) + chunk_width * (sizeof(Pixel) + 1);
    const std::size_t per_row = ceil_div(size.width, chunk_width) * per_chunk + 3 * sizeof(std::uint32_t);
    return (size.height + 1) * per_row + 2 * cache_line_bytes;
}

Sprite::Texel Sprite::texel_at(ScreenPoint point) const {
    if (!ScreenRect::of(bounds_.size()).contains(point)) { return {}; }
    for (const List list : sprite_lists) {
        const ChunkRun run = has(list) ? rows(list, point.y, point.y + 1) : ChunkRun{};
        for (std::size_t i = 0; i < run.count; ++i) {
            const int column = point.x - run.places[i].x;
            if (column < 0 || column >= chunk_width) { continue; }
            const std::size_t at = i * chunk_width + column;
            if (list == List::shade) { return {shade_pixel(run.bytes[at])}; }
            return {run.pixels[at], run.bytes ? run.bytes[at] : std::uint8_t{0}};
        }
    }
    return {};
}

} // namespace craterline
