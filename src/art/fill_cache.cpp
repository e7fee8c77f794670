#include "art/fill_cache.hpp"

#include <set>

#include "base/platform/os.hpp"

namespace craterline {

void cache_ground(const FileTree& data, Workers& workers) {
    const std::vector<std::string> paths = data.list("ground", ".planes");
    workers.for_each(paths.size(), [&](std::size_t i) { std::ignore = data.read(paths[i]); });
}

void cache_frames(const TypeArt& art, double zoom, Workers& workers) {
    if (art.sprites == nullptr) { return; }
    std::set<std::tuple<const ArtImage*, bool, std::size_t, bool>> wanted;
    for (const std::string& name : art.sprites->names_of_clips()) {
        for (const ClipLayer& layer : art.sprites->clip(name)->layers) {
            const int headings = layer.image->is_rendered() ? 4 * layer.directions : 0; // enough to meet each direction
            for (int i = 0; i < layer.steps * headings; ++i) {
                const FrameChoice choice =
                    layer.frame_for(i / headings, static_cast<float>(i % headings) * 360 / headings);
                wanted.emplace(layer.image, layer.mode == LayerMode::shadow, choice.frame, choice.mirrored);
            }
        }
    }
    const std::vector jobs(wanted.begin(), wanted.end());
    workers.for_each(jobs.size(), [&](std::size_t i) {
        const auto [image, is_shadow, frame, mirrored] = jobs[i];
        const SpriteStyle style{static_cast<float>(zoom / hd_texels_per_pixel) * art.scale, is_shadow,
                                is_shadow ? 0 : art.tint};
        if (!os::is_asked_to_stop()) { image->sprite(frame, mirrored, style); }
    });
}

} // namespace craterline
