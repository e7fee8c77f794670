#include "draw/vulkan/quads.hpp"

namespace craterline::gpu {
namespace {

// Some rows of a sprite as the atlas has them: all their pixels, then a byte for each, of mask or shade. A large sprite
// is several pieces, so that any sprite fits any atlas, and only the rows in view are uploaded.
struct Piece {
    const Sprite& sprite;
    int top = 0, bottom = 0;

    static int most_rows(const Sprite& sprite) {
        return std::max(static_cast<int>(Atlas::largest_piece / 2) / sprite.bounds().width(), 1);
    }
    int width() const { return sprite.bounds().width(); }
    int texels() const { return width() * (bottom - top); }
    int pixel_words() const { return sprite.has(Sprite::List::shade) ? 0 : texels(); }
    int byte_words() const {
        return sprite.has(Sprite::List::shade) || sprite.has(Sprite::List::tinted) ? ceil_div(texels(), 4) : 0;
    }

    void write(std::span<std::uint32_t> words) const {
        // The device's memory is slow to write out of order.
        std::vector<std::uint32_t> whole(words.size());
        auto* const bytes = reinterpret_cast<std::uint8_t*>(whole.data() + pixel_words());
        for (const Sprite::List list : sprite_lists) {
            const ChunkRun run = sprite.has(list) ? sprite.rows(list, top, bottom) : ChunkRun();
            for (std::size_t i = 0; i < run.count; ++i) {
                const int at = (run.places[i].y - top) * width() + run.places[i].x;
                const int count = std::min(chunk_width, width() - run.places[i].x);
                if (run.pixels) { std::copy_n(run.pixels + i * chunk_width, count, &whole[at]); }
                if (run.bytes) { std::copy_n(run.bytes + i * chunk_width, count, bytes + at); }
            }
        }
        std::ranges::copy(whole, words.begin());
    }
};

class ItemQuads {
public:
    ItemQuads(CommandRecorder& recorder, ConstImageView warp_texture, Size size)
        : recorder_(recorder), warp_texture_(warp_texture), whole_(ScreenRect::of(size)) {}

    void add(std::span<const DrawItem> items) {
        recorder_.use("Sprite");
        std::size_t kept_until = 0;
        for (std::size_t i = 0; i < items.size(); ++i) {
            const DrawItem& item = items[i];
            const ScreenRect shown = item.area.clipped(whole_);
            if (shown.empty()) { continue; }
            if (item.mode == DrawMode::shimmer && i >= kept_until) { kept_until = i + keep_backdrop(items.subspan(i)); }
            if (item.mode == DrawMode::fill) {
                recorder_.add({shown, words_of(0, 0, 0, 0, 0, item.color, 0, item.mode)});
            } else {
                add_sprite(item, shown);
            }
        }
    }

private:
    // For the shimmer that is first, and for the later ones until one would read what is drawn in between. Gives how
    // many items that is.
    std::size_t keep_backdrop(std::span<const DrawItem> items) {
        constexpr std::size_t most_at_once = 64; // the search is quadratic
        std::vector<ScreenRect> areas;
        std::size_t count = 0;
        for (; count < items.size() && areas.size() < most_at_once; ++count) {
            const DrawItem& item = items[count];
            const ScreenRect shown = item.area.clipped(whole_);
            if (item.mode != DrawMode::shimmer || shown.empty()) { continue; }
            const ScreenRect read =
                ScreenRect{shown.left - item.amount, shown.top, shown.right + item.amount, shown.bottom}.clipped(
                    whole_);
            const auto touches = [&](ScreenRect area) { return area.overlaps(read); };
            if (std::ranges::any_of(items.first(count), touches, &DrawItem::area) ||
                std::ranges::any_of(areas, touches)) {
                break;
            }
            areas.push_back(read);
        }
        recorder_.keep_backdrop(areas);
        return count;
    }

    std::uint32_t address_of(const Piece& piece, Atlas::Key key) {
        if (const std::optional<std::uint32_t> known = recorder_.find_in_atlas(key)) { return *known; }
        const CommandRecorder::Room room = recorder_.add_to_atlas(key, piece.pixel_words() + piece.byte_words());
        piece.write(room.words);
        return room.address;
    }

    void stream_warp_texture() {
        if (warp_submission_ == recorder_.submissions()) { return; }
        if (warp_texture_.size().area() > CommandRecorder::stream_words) {
            throw std::runtime_error("the warp texture is past the limit of 10 Mi texels");
        }
        const std::uint32_t address = stream_pixels(recorder_, warp_texture_);
        recorder_.use("Sprite", words_of(warp_texture_.width, warp_texture_.height, address));
        warp_submission_ = recorder_.submissions();
    }

    void add_sprite(const DrawItem& item, ScreenRect shown) {
        const Sprite& sprite = *item.sprite;
        const Size size = sprite.bounds().size();
        shown = shown.clipped(ScreenRect::at(item.corner, size));
        if (shown.empty()) { return; }
        const int rows = Piece::most_rows(sprite);
        for (int index = (shown.top - item.corner.y) / rows; item.corner.y + index * rows < shown.bottom; ++index) {
            const Piece piece{sprite, index * rows, std::min((index + 1) * rows, size.height)};
            const std::uint32_t address = address_of(piece, key_of(sprite.serial(), index));
            if (item.mode == DrawMode::warp) { stream_warp_texture(); }
            const std::uint32_t above = static_cast<std::uint32_t>(piece.top) * size.width;
            const unsigned layers = (piece.pixel_words() > 0 ? 1 : 0) | (piece.byte_words() > 0 ? 2 : 0);
            const unsigned style =
                static_cast<unsigned>(item.mode) | item.amount << 8 | item.phase << 16 | layers << 24;
            recorder_.add({shown.clipped(ScreenRect{0, piece.top, size.width, piece.bottom}.moved(item.corner)),
                           words_of(item.corner.x, item.corner.y, address - above, size.width,
                                    (address + piece.pixel_words()) * 4 - above, item.color, item.factor, style)});
        }
    }

    CommandRecorder& recorder_;
    ConstImageView warp_texture_;
    ScreenRect whole_;
    std::optional<std::size_t> warp_submission_; // the one whose stream has the texture
};

} // namespace

void add_items(CommandRecorder& recorder, std::span<const DrawItem> items, ConstImageView warp_texture, Size size) {
    if (!items.empty()) { ItemQuads(recorder, warp_texture, size).add(items); }
}

} // namespace craterline::gpu
