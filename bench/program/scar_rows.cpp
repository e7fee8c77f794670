#include "base/math/hash.hpp"
#include "rows.hpp"
#include "scenes/battle.hpp"
#include "view/renderer.hpp"

namespace craterline::bench {
namespace {

using scenes::Battle;

constexpr std::size_t wanted_scars = 10'000;

std::size_t scars_centred_in(const ScarMap& scars, MapRect area) {
    std::size_t count = 0;
    for_each_point(tiles_under(area), [&](TilePoint tile) {
        count += std::ranges::count_if(records_of(scars[tile]), [&](const auto& record) {
            return tile_at(record->scar.at) == tile && area.contains(record->scar.at);
        });
    });
    return count;
}

} // namespace

void time_scars(const FileTree& data, const Report& report) {
    const Battle battle = must(Battle::create(data, usual_size, Zoom()));
    const MapRect first = battle.camera(0).area();
    const MapRect last = battle.camera(Battle::frames - 1).area();
    const Size field = MapRect{first.left, first.top, last.right, last.bottom}.size();
    Ground ground(battle.snapshot(0).terrain);
    std::size_t fewest = 0;
    for (int i = 0; fewest < wanted_scars;) {
        for (const int end = i + 2000; i < end; ++i) {
            const auto random = [&](int purpose, int below) {
                return static_cast<int>(hash_position(i, purpose) % below);
            };
            ground.add({static_cast<ScarKind>(i % 4),
                        first.corner() + MapPoint{random(0, field.width), random(1, field.height)}, 4 + random(2, 8),
                        random(3, 360)},
                       0);
        }
        fewest = SIZE_MAX;
        for (int frame = 0; frame < Battle::frames; ++frame) {
            fewest = std::min(fewest, scars_centred_in(ground.scars(), battle.camera(frame).area()));
        }
    }

    Image picture(usual_size);
    Snapshot seen;
    std::deque<Renderer> renderers;
    const auto contender = [&](std::string name, const ScarMap& scars) -> Contender {
        Renderer& renderer = renderers.emplace_back(data, RenderSettings{.threads = 1}, refuse_warning);
        return {std::move(name), [&](int frame) { must(renderer.draw(seen, battle.camera(frame), picture.view())); },
                [&, scars](int frame) {
                    seen = battle.snapshot(frame);
                    seen.scars = scars;
                }};
    };
    const std::vector contenders{contender("clean", {}), contender("scarred", ground.scars())};
    race(contenders, Battle::frames, Cache::warm); // paints the ground
    report({"scars",
            usual_size,
            1,
            Cache::warm,
            1,
            race(contenders, Battle::frames, Cache::warm),
            {{"scars_in_view", fewest}}});
}

} // namespace craterline::bench
