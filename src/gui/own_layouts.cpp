#include "gui/own_layouts.hpp"

namespace craterline::gui {

Result<std::shared_ptr<const generals::Layout>> read_own_layout(const FileTree& files, const std::string& name) {
    CRL_TRY(const File file, files.read("Window/" + name + ".wnd"));
    CRL_TRY(generals::Layout layout, generals::parse_layout(file));
    return std::make_shared<generals::Layout>(std::move(layout));
}

double fitting_zoom(Size window) {
    return std::min(1.0 * window.width / own_canvas.width, 1.0 * window.height / own_canvas.height);
}

void place_by_edges(Page& page, Size window, double zoom) {
    zoom += 1e-6; // exactly 1 would bring Generals' own spacing of lists
    const Size size{round_to_int(own_canvas.width * zoom), round_to_int(own_canvas.height * zoom)};
    page.place({ScreenRect::of(size), zoom});
    for (const auto& root : page.roots()) {
        const auto shift = [](int from, int to, int made_for, int real) {
            return (real - made_for) * std::clamp(3 * (from + to) / std::max(2 * made_for, 1), 0, 2) / 2;
        };
        const ScreenRect area = root->area();
        root->move_to(area.moved({shift(area.left, area.right, size.width, window.width),
                                  shift(area.top, area.bottom, size.height, window.height)}));
    }
}

} // namespace craterline::gui
