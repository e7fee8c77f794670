#include "api/view.hpp"

#include "api/image.hpp"
#include "draw/resample.hpp"

namespace craterline::api {
namespace {

static_assert(Planes::no_unit == CRL_NO_UNIT && Planes::no_owner == CRL_NO_OWNER &&
              Planes::no_terrain == CRL_NO_TERRAIN && static_cast<int>(TileSight::visible) == CRL_VISIBLE);

const SeenUnit* followed_in(const Snapshot& seen, const crl_view& asked) {
    if (asked.unit == CRL_NO_UNIT) { return nullptr; }
    if (const SeenUnit* found = seen.unit_to_follow(asked.unit)) { return found; }
    refuse(fmt::format("view.unit is {}, and no such unit is in sight", asked.unit));
}

Zoom zoom_of(const crl_view& asked) {
    if (const std::optional<Zoom> found = Zoom::from_factor(asked.zoom)) { return *found; }
    refuse(fmt::format("view.zoom is {}; it must be 1, 1.5, 2, 3, 4, or 0.5, 0.25 and so on to 1/32", asked.zoom));
}

Eye eye_of(const Snapshot& seen, const crl_view& asked, Size size) {
    const float fov = asked.fov != 0 ? within(asked.fov, Eye::narrowest_fov, Eye::widest_fov, "view.fov") : 0;
    if (const SeenUnit* inside = followed_in(seen, asked)) { return Eye::of(*inside, size, fov); }
    return {.at = position(asked.x, asked.y),
            .heading = degrees(asked.heading, "view.heading"),
            .pitch = within(asked.pitch, -90, 90, "view.pitch"),
            .size = size,
            .fov = fov};
}

// A small picture of the map's own shape is drawn at its own scale. Any other is drawn larger and then resampled.
Camera whole_map_camera(const Terrain& terrain, Size size) {
    const Size map = terrain.pixels();
    const double factor = std::max(1.0 * size.width / map.width, 1.0 * size.height / map.height);
    const Zoom level = Zoom::at_least(factor);
    const bool has_its_shape = size.width * map.height == size.height * map.width;
    const bool is_between_levels = level.level() > 0 && factor < level.factor();
    return has_its_shape && is_between_levels && size.area() <= Renderer::most_fitted_pixels
               ? Camera{Zoom::exactly(factor), {}, size}
               : Camera::whole_map(terrain.tiles(), level);
}

} // namespace

View::View(crl_game& its_game, const crl_view& view)
    : game(its_game), asked(view), seen(game.seen_by(view.player)), renderer(game.seat) {
    constexpr std::array largest{limits::picture_side, limits::film_side, limits::minimap_side, limits::film_side};
    const int side = largest[within(asked.kind, CRL_TOP, CRL_WHOLE_MAP, "view.kind")];
    size = {within(asked.width, 1, side, "view.width"), within(asked.height, 1, side, "view.height")};
    within(asked.hud, 0, 1, "view.hud");
    renderer->use_look({static_cast<Style>(within(asked.style, CRL_ART, CRL_SYMBOLS, "view.style")),
                        within(asked.labels, 0, 1, "view.labels") != 0});
    if (asked.kind == CRL_FIRST_PERSON) {
        eye = eye_of(seen, asked, size);
    } else if (asked.kind == CRL_TOP) {
        const SeenUnit* followed = followed_in(seen, asked);
        camera = Camera::centred_on(followed ? followed->stance.at : position(asked.x, asked.y), zoom_of(asked), size);
    } else {
        camera = whole_map_camera(*seen.terrain, size);
    }
}

void View::draw_game(ImageView pixels, std::span<const UnitId> selected) const {
    if (eye) { return must(renderer->draw(seen, *eye, pixels, selected)); }
    if (asked.kind == CRL_MINIMAP) { return must(renderer->draw_minimap(seen, {}, pixels)); }
    if (camera.size == size) { return must(renderer->draw(seen, camera, Canvas::of(pixels), selected)); }
    Image whole(camera.size);
    must(renderer->draw(seen, camera, whole.view(), selected));
    resize(whole.view(), pixels);
}

void View::draw_hud(ImageView pixels) const {
    if (!game.hud) {
        game.hud_renderer =
            std::make_unique<Renderer>(renderer->data(), RenderSettings{.threads = 1}, renderer->warn());
        game.hud = must(observer::PictureHud::open(*game.hud_renderer, true, {}));
    }
    must(game.hud->arrange(*game.playback, seen, asked.kind == CRL_TOP ? std::optional(camera) : std::nullopt, size));
    game.hud->draw(pixels);
}

void View::draw(const Canvas& target) const {
    if (target.size != size) {
        refuse(fmt::format("the image is {}x{}, and the view {}x{}", target.size.width, target.size.height, size.width,
                           size.height));
    }
    const std::vector<UnitId> selected =
        Items<UnitId>(asked.selected, limits::units, "view.selected").read_all(std::identity());
    if (!eye && asked.kind != CRL_MINIMAP && camera.size == size && asked.hud == 0) {
        return must(renderer->draw(seen, camera, target, selected));
    }
    draw_with(target, [&](ImageView pixels) {
        draw_game(pixels, selected);
        if (asked.hud != 0) { draw_hud(pixels); }
    });
}

void View::write(const Planes& planes) const {
    if (asked.kind == CRL_MINIMAP) { return renderer->write_minimap_planes(seen, size, planes); }
    must(eye ? renderer->write_planes(seen, *eye, planes) : renderer->write_planes(seen, camera, size, planes));
}

crl_view whole_view(const crl_view* view) {
    crl_view whole{};
    std::memcpy(&whole, view, std::min(sized(view, "view").size, sizeof whole));
    return whole;
}

Planes planes_of(const crl_planes* planes, std::size_t pixels) {
    if (sized(planes, "planes").pixels < pixels) {
        refuse(fmt::format("planes.pixels is {}, and they need {}", planes->pixels, pixels));
    }
    return {planes->id,      planes->type,   planes->owner, planes->health, planes->visibility,
            planes->terrain, planes->height, planes->creep, planes->depth};
}

} // namespace craterline::api
