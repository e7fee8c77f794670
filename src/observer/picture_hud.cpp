#include "observer/picture_hud.hpp"

namespace craterline::observer {

Result<std::unique_ptr<PictureHud>> PictureHud::open(Renderer& renderer, bool is_full, Topic topic) {
    CRL_TRY(auto panels,
            Panels::open(renderer, is_full ? Panels::Use::picture : Panels::Use::notices, std::move(topic)));
    return std::make_unique<PictureHud>(renderer, std::move(panels), is_full);
}

Result<void> PictureHud::add_minimap(const Snapshot& seen, const std::optional<Camera>& view, Size size) {
    const int side = std::min({size.width / 4, size.height / 4, limits::minimap_side});
    const int margin = side / 16 + 2;
    Image picture(fitted_into({side, side}, seen.terrain->tiles()));
    CRL_TRY(renderer_.draw_minimap(seen, view, picture.view()));
    minimap_ = Sprite::from_colors(picture.view(), {}, {});
    const DrawItem item = sprite_item(minimap_, {margin, size.height - margin - picture.height()});
    items_.insert(items_.end(), {fill_item(item.area.grown(side / 100 + 1), opaque(0x4C535C)), item});
    return {};
}

Result<void> PictureHud::arrange(const Playback& game, const Snapshot& seen, const std::optional<Camera>& view,
                                 Size size) {
    const Chronicle* chronicle = nullptr;
    if (is_full_ && game.recording() != nullptr) {
        Survey& survey = surveys_.try_emplace(seen.viewer, *game.recording(), seen.viewer).first->second;
        survey.go_on(game.frame().tick);
        chronicle = &survey.chronicle();
    }
    if (std::exchange(size_, size) != size) { panels_->resize(size); }
    const std::span<const DrawItem> items = panels_->items_for({game.frame(), seen, chronicle});
    items_.assign(items.begin(), items.end());
    return is_full_ ? add_minimap(seen, view, size) : Result<void>();
}

void PictureHud::draw(ImageView rows, int top) const {
    DrawList list;
    for (const DrawItem& item : items_) { list.items.push_back(item.moved({0, -top})); }
    renderer_.draw(list, rows);
}

} // namespace craterline::observer
