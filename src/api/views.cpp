#include "api/game.hpp"
#include "api/image.hpp"
#include "draw/resample.hpp"

using namespace craterline;
using namespace craterline::api;

namespace {

// A crl_view that has been checked, with what it sees.
struct View {
    View(crl_game* game, const crl_view* view)
        : asked(sized(view, "view")), seen(given(game, "game").seen_by(view->player)), renderer(game->renderer) {
        constexpr std::array largest{limits::picture_side, limits::film_side, limits::minimap_side, limits::film_side};
        const int side = largest[within(asked.kind, CRL_TOP, CRL_WHOLE_MAP, "view.kind")];
        size = {within(asked.width, 1, side, "view.width"), within(asked.height, 1, side, "view.height")};
        if (asked.kind == CRL_FIRST_PERSON) {
            eye = eye_asked();
        } else if (asked.kind == CRL_TOP) {
            const SeenUnit* followed = unit();
            camera = Camera::centred_on(followed ? followed->stance.at : position(asked.x, asked.y), zoom(), size);
        } else {
            const Size map = seen.terrain->pixels();
            camera = Camera::whole_map(seen.terrain->tiles(), Zoom::at_least(std::max(1.0 * size.width / map.width,
                                                                                      1.0 * size.height / map.height)));
        }
    }

    const SeenUnit* unit() const {
        if (asked.unit == CRL_NO_UNIT) { return nullptr; }
        if (const SeenUnit* found = seen.unit_to_follow(asked.unit)) { return found; }
        refuse(fmt::format("view.unit is {}, and no such unit is in sight", asked.unit));
    }

    Zoom zoom() const {
        if (const std::optional<Zoom> found = Zoom::from_factor(asked.zoom)) { return *found; }
        refuse(fmt::format("view.zoom is {}; it must be 1, 1.5, 2, 3, 4, or 0.5, 0.25 and so on to 1/32", asked.zoom));
    }

    Eye eye_asked() const {
        const bool has_fov = asked.size >= sizeof(crl_view) && asked.fov != 0;
        const float fov = has_fov ? within(asked.fov, Eye::narrowest_fov, Eye::widest_fov, "view.fov") : 0;
        if (const SeenUnit* inside = unit()) { return Eye::of(*inside, size, fov); }
        return {.at = position(asked.x, asked.y),
                .heading = degrees(asked.heading, "view.heading"),
                .pitch = within(asked.pitch, -90, 90, "view.pitch"),
                .size = size,
                .fov = fov};
    }

    // The camera's pixels to one of the picture's, which differ where the map is fitted to it.
    double across() const { return 1.0 * camera.size.width / size.width; }
    double down() const { return 1.0 * camera.size.height / size.height; }

    const crl_view& asked;
    Snapshot seen;
    Renderer& renderer;
    Size size;
    Camera camera;
    std::optional<Eye> eye;
};

void draw_into(const View& view, std::span<const UnitId> selected, ImageView target) {
    if (view.eye) { return must(view.renderer.draw(view.seen, *view.eye, target, selected)); }
    if (view.asked.kind == CRL_MINIMAP) { return must(view.renderer.draw_minimap(view.seen, {}, target)); }
    if (view.camera.size == view.size) { return must(view.renderer.draw(view.seen, view.camera, target, selected)); }
    Image whole(view.camera.size);
    must(view.renderer.draw(view.seen, view.camera, whole.view(), selected));
    resize(whole.view(), target);
}

} // namespace

crl_status crl_game_draw(crl_game* game, const crl_view* view, const crl_image* image) {
    return guarded([&] {
        const CallersImage target(image);
        const View shown(game, view);
        if (target.size() != shown.size) {
            refuse(fmt::format("the image is {}x{}, and the view {}x{}", image->width, image->height, view->width,
                               view->height));
        }
        const std::vector<UnitId> selected =
            Items<UnitId>(view->selected, limits::units, "view.selected").read_all(std::identity());
        if (view->kind == CRL_TOP && !target.in_place()) {
            const RowSink store = [&](ConstImageView rows, int top) { target.store(rows, top); };
            return must(game->renderer.draw(shown.seen, shown.camera, store, selected));
        }
        target.draw_with([&](ImageView pixels) { draw_into(shown, selected, pixels); });
    });
}

crl_status crl_game_pick(crl_game* game, const crl_view* view, int32_t x, int32_t y, int64_t* unit) {
    return guarded([&] {
        given(unit, "unit") = CRL_NO_UNIT;
        const View shown(game, view);
        if (!ScreenRect::of(shown.size).contains({x, y})) { return; }
        const std::optional<UnitId> found = shown.eye ? game->renderer.sight(shown.seen, *shown.eye, {x, y}).unit
                                                      : game->renderer.pick(shown.seen, shown.camera,
                                                                            {floor_to_int((x + 0.5) * shown.across()),
                                                                             floor_to_int((y + 0.5) * shown.down())});
        *unit = found.value_or(CRL_NO_UNIT);
    });
}

crl_status crl_game_to_map(crl_game* game, const crl_view* view, float x, float y, float* map_x, float* map_y) {
    return guarded([&] {
        given(map_x, "map_x") = given(map_y, "map_y") = NAN;
        const MapPoint pixel = pixel_at(position(x, y));
        const View shown(game, view);
        if (!shown.eye) {
            *map_x = static_cast<float>((x * shown.across() + shown.camera.scroll.x) / shown.camera.zoom.factor());
            *map_y = static_cast<float>((y * shown.down() + shown.camera.scroll.y) / shown.camera.zoom.factor());
        } else if (const auto ground = game->renderer.sight(shown.seen, *shown.eye, {pixel.x, pixel.y}).ground) {
            *map_x = ground->x;
            *map_y = ground->y;
        }
    });
}

crl_status crl_game_to_screen(crl_game* game, const crl_view* view, float map_x, float map_y, float* x, float* y) {
    return guarded([&] {
        given(x, "x") = given(y, "y") = NAN;
        const MapPosition at = position(map_x, map_y);
        const View shown(game, view);
        if (!shown.eye) {
            *x = static_cast<float>((at.x * shown.camera.zoom.factor() - shown.camera.scroll.x) / shown.across());
            *y = static_cast<float>((at.y * shown.camera.zoom.factor() - shown.camera.scroll.y) / shown.down());
        } else if (const std::optional<ScreenPosition> found = game->renderer.project(shown.seen, *shown.eye, at)) {
            *x = found->x;
            *y = found->y;
        }
    });
}
