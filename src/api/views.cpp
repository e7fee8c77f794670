#include "api/image.hpp"
#include "api/view.hpp"

using namespace craterline;
using namespace craterline::api;

crl_status crl_game_draw(crl_game* game, const crl_view* view, const crl_image* image) {
    return guarded([&] { View(given(game, "game"), whole_view(view)).draw(canvas_of(image)); });
}

crl_status crl_game_get_planes(crl_game* game, const crl_view* view, const crl_planes* planes) {
    return guarded([&] {
        const View shown(given(game, "game"), whole_view(view));
        shown.write(planes_of(planes, shown.size.area()));
    });
}

crl_status crl_game_pick(crl_game* game, const crl_view* view, int32_t x, int32_t y, int64_t* unit) {
    return guarded([&] {
        given(unit, "unit") = CRL_NO_UNIT;
        const View shown(given(game, "game"), whole_view(view));
        if (!ScreenRect::of(shown.size).contains({x, y})) { return; }
        const std::optional<UnitId> found = shown.eye ? shown.renderer->sight(shown.seen, *shown.eye, {x, y}).unit
                                                      : shown.renderer->pick(shown.seen, shown.camera,
                                                                             {floor_to_int((x + 0.5) * shown.across()),
                                                                              floor_to_int((y + 0.5) * shown.down())});
        *unit = found.value_or(CRL_NO_UNIT);
    });
}

crl_status crl_game_to_map(crl_game* game, const crl_view* view, float x, float y, float* map_x, float* map_y) {
    return guarded([&] {
        given(map_x, "map_x") = given(map_y, "map_y") = NAN;
        const MapPoint pixel = pixel_at(position(x, y));
        const View shown(given(game, "game"), whole_view(view));
        if (!shown.eye) {
            *map_x = static_cast<float>((x * shown.across() + shown.camera.scroll.x) / shown.camera.zoom.factor());
            *map_y = static_cast<float>((y * shown.down() + shown.camera.scroll.y) / shown.camera.zoom.factor());
        } else if (const auto ground = shown.renderer->sight(shown.seen, *shown.eye, {pixel.x, pixel.y}).ground) {
            *map_x = ground->x;
            *map_y = ground->y;
        }
    });
}

crl_status crl_game_to_screen(crl_game* game, const crl_view* view, float map_x, float map_y, float* x, float* y) {
    return guarded([&] {
        given(x, "x") = given(y, "y") = NAN;
        const MapPosition at = position(map_x, map_y);
        const View shown(given(game, "game"), whole_view(view));
        if (!shown.eye) {
            *x = static_cast<float>((at.x * shown.camera.zoom.factor() - shown.camera.scroll.x) / shown.across());
            *y = static_cast<float>((at.y * shown.camera.zoom.factor() - shown.camera.scroll.y) / shown.down());
        } else if (const std::optional<ScreenPosition> found = shown.renderer->project(shown.seen, *shown.eye, at)) {
            *x = found->x;
            *y = found->y;
        }
    });
}
