#include <fmt/core.h>

#include "peers.hpp"
#include "rows.hpp"
#include "scenes/battle.hpp"
#include "submitted_battle.hpp"

namespace craterline::bench {
namespace {

using scenes::Battle;

constexpr std::size_t fewest_sprite_pixels = 600'000;

// SDL has straight alpha, so it loses the glow that is brighter than its cover, and it rounds more coarsely.
struct Likeness {
    std::string_view peer;
    int most_difference;
    double share_beyond;
};
constexpr Likeness like_pixman{"pixman", 1, 0}, like_sdl{"SDL", 8, 0.01};

void require_alike(const Image& ours, const Image& theirs, Likeness wanted, int frame) {
    std::size_t beyond = 0;
    for_each_point(ScreenRect::of(ours.size()), [&](ScreenPoint at) {
        const auto apart = [&](auto channel) {
            return std::abs(static_cast<int>(channel(ours.at(at.x, at.y))) -
                            static_cast<int>(channel(theirs.at(at.x, at.y))));
        };
        beyond += std::max({apart(red_of), apart(green_of), apart(blue_of)}) > wanted.most_difference ? 1 : 0;
    });
    if (static_cast<double>(beyond) > wanted.share_beyond * static_cast<double>(ours.size().area())) {
        throw std::runtime_error(fmt::format("frame {}: {} of {}'s pixels are more than {} from ours", frame, beyond,
                                             wanted.peer, wanted.most_difference));
    }
}

Figures counts_in_view(const Battle& battle, const PeerLists& lists) {
    double units = 0;
    double fogged = 0;
    for (int frame = 0; frame < Battle::frames; ++frame) {
        const Snapshot seen = battle.snapshot(frame);
        const Camera camera = battle.camera(frame);
        for (const SeenUnit& unit : seen.units) {
            units += ScreenRect::of(camera.size).contains(camera.to_screen(unit.stance.at)) ? 1 : 0;
        }
        const double each = 100.0 / static_cast<double>(camera.tiles().size().area());
        for_each_point(camera.tiles(),
                       [&](TilePoint tile) { fogged += seen.sight[tile] == TileSight::visible ? 0 : each; });
    }
    return {{"units", std::round(units / Battle::frames)},
            {"sprite_pixels", lists.sprite_pixels()},
            {"fog_percent", std::round(fogged / Battle::frames)}};
}

// As `render` and the window call it. The snapshot is made just before, as theirs is.
Contender craterline_on(const Battle& battle, Renderer& renderer, Snapshot& seen, Image& picture) {
    return {"craterline", [&](int frame) { must(renderer.draw(seen, battle.camera(frame), picture.view())); },
            [&](int frame) { seen = battle.snapshot(frame); }};
}

} // namespace

void time_battle(const FileTree& data, Size size, Zoom zoom, int threads, const Report& report) {
    const Battle battle = must(Battle::create(data, size, zoom));
    Renderer renderer(data, {.threads = threads}, refuse_warning);
    PeerLists lists;
    std::vector<DrawList> grounds;
    for (int frame = 0; frame < Battle::frames; ++frame) {
        const Snapshot seen = battle.snapshot(frame);
        const DrawList& list = *must(renderer.list(seen, battle.camera(frame)));
        lists.add_frame(list, renderer.origins(), size);
        grounds.push_back({.cells = list.cells, .ground = list.ground});
    }
    // The lists point into the cache, and the peers never decode anything either.
    if (renderer.cache().evictions() != 0) { throw std::runtime_error("the battle's art does not fit the budget"); }
    if (size == usual_size && zoom == Zoom() && lists.sprite_pixels() < fewest_sprite_pixels) {
        throw std::runtime_error(fmt::format("the battle blends only {} sprite pixels a frame", lists.sprite_pixels()));
    }

    Snapshot seen;
    Image picture(size);
    Image peer_picture(size);
    const std::vector<Contender> contenders{
        craterline_on(battle, renderer, seen, picture),
        {"pixman", pixman_peer(lists, peer_picture.view())},
        {"sdl", sdl_peer(lists, peer_picture.view())},
        {"tile_copy", [&](int frame) { renderer.draw(grounds[frame], picture.view()); }}};
    for (int frame = 0; frame < Battle::frames; ++frame) {
        contenders[0].prepare(frame);
        contenders[0].run(frame);
        contenders[1].run(frame);
        require_alike(picture, peer_picture, like_pixman, frame);
        contenders[2].run(frame); // SDL encodes its runs at the first blit
        require_alike(picture, peer_picture, like_sdl, frame);
    }
    if (size == usual_size && threads == 1) {
        SubmittedBattle submitted(battle);
        const std::vector whole{submitted.contender(), contenders[1], contenders[2]};
        race({whole[0]}, Battle::frames, Cache::warm);
        report({"frame", size, zoom.factor(), Cache::warm, threads, race(whole, Battle::frames, Cache::warm)});
    }
    for (const Cache cache : {Cache::warm, Cache::cold}) {
        report({"battle", size, zoom.factor(), cache, threads, race(contenders, Battle::frames, cache),
                counts_in_view(battle, lists)});
    }
}

// From among the units in the middle of the picture that pixman draws, walking with its camera and turning once round.
void time_first_person(const FileTree& data, int threads, const Report& report) {
    const Battle battle = must(Battle::create(data, usual_size, Zoom()));
    Renderer above(data, {.threads = 1}, refuse_warning);
    PeerLists lists;
    for (int frame = 0; frame < Battle::frames; ++frame) {
        const Snapshot seen = battle.snapshot(frame);
        const DrawList& list = *must(above.list(seen, battle.camera(frame)));
        lists.add_frame(list, above.origins(), usual_size);
    }
    Renderer renderer(data, {.threads = threads}, refuse_warning);
    Snapshot seen;
    Image picture(usual_size);
    const auto eye_at = [&](int frame) {
        return Eye{.at = battle.camera(frame).centre(),
                   .lift = 34,
                   .heading = 360.0F * static_cast<float>(frame) / Battle::frames,
                   .pitch = -5,
                   .size = usual_size};
    };
    const auto draw = [&](int frame) { must(renderer.draw(seen, eye_at(frame), picture.view())); };
    const auto see = [&](int frame) { seen = battle.snapshot(frame); };
    const std::vector<Contender> contenders{{"craterline", draw, see}, {"pixman", pixman_peer(lists, picture.view())}};
    // The first time round, all the art is new.
    std::vector<double> first_ms;
    for (int frame = 0; frame < Battle::frames; ++frame) {
        contenders[0].prepare(frame);
        first_ms.push_back(milliseconds_of([&] { draw(frame); }));
    }
    report({"first",
            usual_size,
            1,
            Cache::warm,
            threads,
            race(contenders, Battle::frames, Cache::warm),
            {{"new_art_ms", std::round(median(first_ms) * 10) / 10}}});

    // Mesa's software driver takes all the cores, and too long for every frame.
    constexpr int gpu_frames = 4;
    const OpenedGpu gpu = threads == Workers().count() ? open_gpu({RenderSettings().art_budget}) : fail(Error());
    if (!gpu) { return; }
    const auto draw_on_gpu = [&](int frame) {
        must(renderer.draw(seen, eye_at(frame), RenderTarget(**gpu, usual_size)));
        must((*gpu)->finish());
    };
    const Contender on_gpu{(*gpu)->name().starts_with("llvmpipe") ? "lavapipe" : "vulkan", draw_on_gpu, see};
    report({"first", usual_size, 1, Cache::warm, threads, race({contenders[0], on_gpu}, gpu_frames, Cache::warm)});
}

void time_minimap(const FileTree& data, const Report& report) {
    const Battle battle = must(Battle::create(data, usual_size, Zoom()));
    Renderer renderer(data, {.threads = 1}, refuse_warning);
    Snapshot seen;
    Image picture(usual_size);
    Image minimap({256, 256});
    Contender frames = craterline_on(battle, renderer, seen, picture);
    frames.name = "battle_frame";
    const Contender minimaps{
        "craterline", [&](int frame) { must(renderer.draw_minimap(seen, battle.camera(frame), minimap.view())); },
        frames.prepare};
    report({"minimap", minimap.size(), 1, Cache::warm, 1, race({minimaps, frames}, Battle::frames, Cache::warm)});
}

} // namespace craterline::bench
