#include "draw/sprites/flat_layer.hpp"

#include <utility>

namespace craterline {

void FlatLayer::update(Size size, std::span<const DrawItem> items, std::span<const std::uint64_t> keys) {
    const Size grid{ceil_div(size.width, cell_size.width), ceil_div(size.height, cell_size.height)};
    if (std::exchange(size_, size) != size) { cells_ = std::vector<Cell>(grid.area()); }
    Workers alone(1);
    CpuBackend backend(alone);
    flattened_.clear();
    std::vector<std::int64_t> recipe;
    DrawList list;
    for_each_point(ScreenRect::of(grid), [&](ScreenPoint place) {
        const ScreenRect area = ScreenRect::at({place.x * cell_size.width, place.y * cell_size.height}, cell_size)
                                    .clipped(ScreenRect::of(size));
        recipe.clear();
        list.items.clear();
        for (std::size_t i = 0; i < items.size(); ++i) {
            const DrawItem& item = items[i];
            const ScreenRect shown = item.area.clipped(area);
            if (shown.empty()) { continue; }
            recipe.insert(recipe.end(), {static_cast<std::int64_t>(keys[i]), shown.left, shown.top, shown.right,
                                         shown.bottom, item.corner.x, item.corner.y, item.color, item.factor});
            list.items.push_back(item.moved({-area.left, -area.top}));
        }
        Cell& cell = cells_[place.y * grid.width + place.x];
        if (cell.recipe != recipe) {
            Image pixels(area.size());
            backend.draw(list, pixels.view());
            cell = {recipe, Sprite::from_colors(pixels.view(), {}, area.corner())};
            ++cells_drawn_;
        }
        if (!cell.sprite.bounds().empty()) { flattened_.push_back(sprite_item(cell.sprite, {})); }
    });
}

} // namespace craterline
