// The Renderer's planes, which come from the same lists as its pictures.
#include "view/first_person/first_person_view.hpp"
#include "view/renderer.hpp"

namespace craterline {
namespace {

// Under the middle of each of some pixels, which are `map_pixels` long in all.
std::vector<int> cells_under(int pixels, double start, double map_pixels) {
    std::vector<int> cells(pixels);
    for (int i = 0; i < pixels; ++i) { cells[i] = floor_to_int((start + (i + 0.5) * map_pixels / pixels) / cell_side); }
    return cells;
}

} // namespace

// From the list's items, whose colours are labels.
void Renderer::write_unit_planes(const Snapshot& seen, Size drawn, Size size, const Planes& planes) {
    const UnitPlanes units(seen, planes);
    std::vector<int> columns(drawn.width == size.width ? 0 : size.width);
    for (int x = 0; x < std::ssize(columns); ++x) { columns[x] = texel_under(x, size.width, drawn.width); }
    backend_.draw_shapes(list_, drawn, [&](ConstImageView labels, int top) {
        std::vector<Pixel> stretched(columns.size());
        for (int y = static_cast<int>(std::int64_t{top} * size.height / drawn.height); y < size.height; ++y) {
            const int row = (drawn.height == size.height ? y : texel_under(y, size.height, drawn.height)) - top;
            if (row >= labels.height) { break; }
            if (row < 0) { continue; }
            std::ranges::transform(columns, stretched.begin(), [&](int column) { return labels.at(column, row); });
            units.write({columns.empty() ? labels.row(row) : stretched.data(), static_cast<std::size_t>(size.width)},
                        static_cast<std::size_t>(y) * size.width);
        }
    });
}

Result<void> Renderer::write_planes(const Snapshot& seen, const Camera& camera, Size size, const Planes& planes) {
    if (planes.has_units()) {
        CRL_TRY(use_terrain(seen.terrain));
        list_.clear();
        cache_.begin_picture();
        if (look_.style == Style::art) { visuals_.pose(seen, viewpoint_of(camera)); }
        sprites_.arrange(seen, visuals_, camera, look_.style, {}, list_.items);
        cache_.fill_orders(workers_);
        sprites_.attach(list_.items);
        for (std::size_t i = 0; i < list_.items.size(); ++i) {
            list_.items[i].color = label_of(seen, origins()[i].unit);
        }
        std::erase_if(list_.items, [](const DrawItem& item) { return item.color == 0; });
        write_unit_planes(seen, camera.size, size, planes);
    }
    const double zoom = camera.zoom.factor();
    write_ground_from_above(seen, cells_under(size.width, camera.scroll.x / zoom, camera.size.width / zoom),
                            cells_under(size.height, camera.scroll.y / zoom, camera.size.height / zoom), planes);
    return {};
}

Result<void> Renderer::write_planes(const Snapshot& seen, const Eye& eye, const Planes& planes) {
    CRL_TRY(FirstPersonView* const view, first_person(seen.terrain));
    view->write_planes(seen, eye, planes);
    return {};
}

void Renderer::write_minimap_planes(const Snapshot& seen, Size size, const Planes& planes) {
    if (planes.has_units()) {
        list_.clear();
        for (const MinimapMark& mark : minimap_marks(seen, size)) {
            list_.items.push_back(fill_item(mark.area, label_of(seen, mark.unit)));
        }
        write_unit_planes(seen, size, size, planes);
    }
    const Size map = seen.terrain->pixels();
    write_ground_from_above(seen, cells_under(size.width, 0, map.width), cells_under(size.height, 0, map.height),
                            planes);
}

} // namespace craterline
