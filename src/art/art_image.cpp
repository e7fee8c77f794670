#include "art/art_image.hpp"

#include "art/art_queue.hpp"
#include "base/platform/os.hpp"
#include "base/shared_values.hpp"
#include "files/disk_cache.hpp"
#include "formats/zstd_stream.hpp"

namespace craterline {
namespace {

using SharedSprite = std::shared_ptr<const Sprite>;

// Null if it is neither in memory nor on disk.
SharedSprite find_rendered(Digest key) {
    if (SharedSprite known = find_shared<Sprite>(key)) { return known; }
    const std::optional<File> packed = disk_cache::read(key);
    if (!packed) { return nullptr; }
    const Result<ByteBuffer> bytes = unpack_zstd(*packed);
    return bytes ? shared<Sprite>(key, [&] { return Sprite::from_bytes(*bytes); }) : nullptr;
}

SharedSprite find_or_render(Digest key, const FrameRenderer& renderer, std::size_t frame, bool mirrored,
                            SpriteStyle style) {
    if (SharedSprite known = find_rendered(key)) { return known; }
    SharedSprite made =
        shared<Sprite>(key, [&] { return renderer.render(frame, mirrored, style, models::Quality::full); });
    disk_cache::write(key, pack_zstd(made->to_bytes(), ZstdEffort::quickest));
    return made;
}

} // namespace

ArtImage::ArtImage(ImageSource source, std::shared_ptr<const FrameRenderer> renderer)
    : source_(std::move(source)), renderer_(std::move(renderer)), reach_(reach_of(0, frame_count())) {}

int ArtImage::reach_of(std::size_t first, std::size_t count) const {
    int reach = 0;
    for (const AnimFrame& frame : std::span(source_.frames).subspan(first, count)) {
        if (frame.atlas.empty()) { continue; }
        const TexelRect from_anchor = frame.in_box.moved({-source_.box.width / 2, -source_.box.height / 2});
        reach = std::max({reach, -from_anchor.left, -from_anchor.top, from_anchor.right, from_anchor.bottom});
    }
    return reach;
}

Result<std::unique_ptr<ArtImage>> ArtImage::open(const File& file) {
    CRL_TRY(const Anim anim, parse_anim(file));
    CRL_TRY(ImageSource source, source_of(file, anim));
    source.identity = os::identity_of(file);
    return std::make_unique<ArtImage>(std::move(source));
}

void ArtImage::add_slots(std::vector<SpriteSlot>& slots, ArtCache& cache) const {
    slots = std::vector<SpriteSlot>(frame_count());
    cache.hold_for_images(std::span(slots).size_bytes());
}

Digest ArtImage::key_of(std::size_t frame, bool mirrored, SpriteStyle style) const {
    return source_.identity.value_or(Digest()).with_values(frame, mirrored, style.pixels_per_texel, style.shadow,
                                                           style.tint);
}

Sprite ArtImage::sprite(std::size_t frame, bool mirrored, SpriteStyle style) const {
    const auto decode = [&] { return decode_sprite(source_, frame, mirrored, style); };
    if (!source_.identity) { return decode(); }
    const Digest key = key_of(frame, mirrored, style);
    return Sprite::sharing(renderer_ ? find_or_render(key, *renderer_, frame, mirrored, style)
                                     : shared<Sprite>(key, decode));
}

std::optional<Sprite> ArtImage::stand_in(std::size_t frame, bool mirrored, SpriteStyle style, ArtCache& cache) {
    ArtQueue* const queue = cache.queue();
    if (queue == nullptr || !renderer_) { return std::nullopt; }
    std::vector<std::weak_ptr<const Sprite>>& all = frames_in(style).stand_ins;
    all.resize(2 * frame_count());
    const std::span known = std::span(all).subspan(mirrored ? frame_count() : 0, frame_count());
    const Digest key = key_of(frame, mirrored, style);
    if (SharedSprite ready = queue->is_making(key) ? nullptr : find_rendered(key)) {
        known[frame] = ready;
        queue->keep(std::move(ready));
        return std::nullopt;
    }
    queue->request(key, [=, renderer = renderer_] { return find_or_render(key, *renderer, frame, mirrored, style); });
    cache.note_stand_in();

    SharedSprite best;
    float least = std::numeric_limits<float>::max();
    for (std::size_t other = 0; other < known.size(); ++other) {
        const float difference = known[other].expired() ? least : renderer_->difference(frame, other);
        if (difference >= least) { continue; }
        best = known[other].lock();
        least = difference;
    }
    if (least >= 1 && queue->has_time()) {
        known[frame] = best =
            std::make_shared<Sprite>(renderer_->render(frame, mirrored, style, models::Quality::draft));
        queue->keep(best);
    }
    return best ? Sprite::sharing(best) : Sprite();
}

void ArtImage::Request::order(ArtCache& cache) const {
    if (std::optional<Sprite> other = image_->stand_in(frame_, mirrored_, style_, cache)) {
        slot_->content = std::move(*other);
        return cache.lend(*slot_);
    }
    cache.order(*slot_, Sprite::most_bytes(sprite_extent(image_->source_, frame_, mirrored_, style_).size()), [*this] {
        slot_->content = image_->sprite(frame_, mirrored_, style_);
        return slot_->content.bytes();
    });
}

} // namespace craterline
