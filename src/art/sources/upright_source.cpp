#include "art/sources/upright_source.hpp"

namespace craterline {
namespace {

// `area` is measured from the foot, which becomes the anchor.
std::unique_ptr<ArtImage> image_of_parts(const Mosaic& mosaic, std::span<const Mosaic::Placing> parts, MapRect area,
                                         const Mosaic::Animation* animation) {
    constexpr int fine = hd_texels_per_pixel;
    const AnimFrame place{TexelRect::of(area.size()),
                          {area.left * fine, area.top * fine, area.right * fine, area.bottom * fine}};
    const auto decode = [&mosaic, parts, area, animation](std::size_t frame, ImageSource::Plane /*plane*/) {
        Image texels(area.size());
        for (const Mosaic::Placing part : parts) {
            mosaic.lay(animation ? animation->steps[frame].piece : part.piece, {part.x, part.y}, area, texels.view());
        }
        return texels;
    };
    return std::make_unique<ArtImage>(
        ImageSource{.scale = 1,
                    .frames = std::vector<AnimFrame>(animation ? animation->steps.size() : 1, place),
                    .decode = decode,
                    .is_pixel_art = true});
}

// From above, fog hides the rest of it, so a long wall need not wait for its foot to be found.
bool is_upright_known(const Snapshot& seen, const Viewpoint& viewpoint, MapPoint foot, MapRect area) {
    if (seen.sight.empty() || seen.sight.nearest(tile_at(foot - MapPoint{0, 1})) != TileSight::unexplored) {
        return true;
    }
    if (viewpoint.eye) { return false; }
    bool is_known = false;
    for_each_point(tiles_under(area).clipped(seen.sight.bounds()),
                   [&](TilePoint tile) { is_known = is_known || seen.sight[tile] != TileSight::unexplored; });
    return is_known;
}

} // namespace

void UprightSource::use_terrain(const Terrain& terrain) {
    images_.clear();
    mosaic_ = terrain.mosaic;
    reach_ = 0;
    if (!mosaic_) { return; }
    images_.resize(mosaic_->figures.size());
    for (const Mosaic::Figure& figure : mosaic_->figures) {
        reach_ = std::max({reach_, -figure.box.top, figure.box.bottom});
    }
}

// A still figure is one image, so that no seam opens in it. Parts that play by themselves cannot be.
const std::vector<UprightSource::FigureImage>& UprightSource::images_of(std::uint32_t number) {
    std::vector<FigureImage>& images = images_[number];
    if (!images.empty()) { return images; }
    const Mosaic& mosaic = *mosaic_;
    const Mosaic::Figure& figure = mosaic.figures[number];
    if (std::ranges::none_of(figure.parts,
                             [&](Mosaic::Placing part) { return mosaic.animations.contains(part.piece); })) {
        images.push_back({image_of_parts(mosaic, figure.parts, figure.box, nullptr)});
        return images;
    }
    for (const Mosaic::Placing& part : figure.parts) {
        const Mosaic::Animation* const animation = mosaic.animation_of(part.piece);
        images.push_back({image_of_parts(mosaic, {&part, 1}, mosaic.area_of(part, figure), animation), animation});
    }
    return images;
}

void UprightSource::pose_scenery(const Snapshot& seen, const Viewpoint& viewpoint, PosedSprites& out) {
    if (images_.empty() || seen.terrain->mosaic != mosaic_) { return; }
    const int clock = animation_clock(seen.time, seen.tick_ms);
    const std::vector<Mosaic::Upright>& all = mosaic_->uprights;
    const auto row_of = [](const Mosaic::Upright& upright) { return upright.foot.y; };
    const auto first = std::ranges::lower_bound(all, viewpoint.area.top - reach_, {}, row_of);
    const auto last = std::ranges::upper_bound(first, all.end(), viewpoint.area.bottom + reach_, {}, row_of);
    for (const Mosaic::Upright& upright : std::span(first, last)) {
        const MapRect area = mosaic_->area_of(upright);
        // A card turns to face the eye, so it reaches as far in any direction.
        const MapRect reached = viewpoint.eye ? MapRect::at(upright.foot, {1, 1}).grown(area.width() / 2) : area;
        if (!reached.overlaps(viewpoint.area) || !is_upright_known(seen, viewpoint, upright.foot, area)) { continue; }
        out.begin_sprite(nullptr, position_of(upright.foot), ground_elevation).stands_on_anchor = true;
        for (const FigureImage& shown : images_of(upright.figure)) {
            PosedImage& posed = out.add_image();
            posed.image = shown.image.get();
            posed.choice.frame = shown.animation ? shown.animation->step_at(clock) : 0;
            posed.reach = shown.image->reach();
            posed.clickable = false;
        }
    }
}

} // namespace craterline
