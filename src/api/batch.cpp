#include <unordered_set>

#include "api/image.hpp"
#include "api/view.hpp"

using namespace craterline;
using namespace craterline::api;

struct crl_batch {
    crl_batch(std::vector<crl_game*> all, int threads) : games(std::move(all)), workers(threads) {}

    // Each thread has a run of the games, the same every time, so that a renderer keeps meeting those that it knows.
    template <class Visit>
    void for_each_game(const Visit& visit) {
        struct Lane {
            HeldWarnings::List warnings;
            std::optional<Refusal> refusal;
        };
        std::vector<Lane> lanes(std::min<std::size_t>(workers.count(), games.size()));
        workers.for_each(lanes.size(), [&](std::size_t lane) {
            const HeldWarnings held(lanes[lane].warnings);
            std::size_t index = lane * games.size() / lanes.size();
            try {
                for (; index < (lane + 1) * games.size() / lanes.size(); ++index) {
                    games[index]->seat.prefer(lane);
                    visit(*games[index], index);
                }
            } catch (const Refusal& refusal) {
                lanes[lane].refusal.emplace(refusal.status, fmt::format("games[{}]: {}", index, refusal.what()));
            }
        });
        for (const Lane& lane : lanes) {
            for (const auto& tell : lane.warnings) { tell(); }
        }
        for (const Lane& lane : lanes) {
            if (lane.refusal) { throw Refusal(*lane.refusal); }
        }
    }

    // One for all of the games, or one for each.
    template <class Item>
    std::vector<Item> one_or_each(const crl_array& array, std::string_view name) const {
        if (array.count != 1 && array.count != games.size()) {
            refuse(fmt::format("there are {} {} for {} games; there must be one, or one for each", array.count, name,
                               games.size()));
        }
        return Items<Item>(array, games.size(), name).read_all(std::identity());
    }

    template <class Item>
    Items<Item> rows(const crl_array& array, std::string_view name) const {
        if (array.count % games.size() != 0) {
            refuse(
                fmt::format("{}.count is {}, which is no multiple of the {} games", name, array.count, games.size()));
        }
        return {array, games.size() * limits::units, name};
    }

    std::vector<crl_view> views_in(const crl_array* array) const {
        std::vector<crl_view> views = one_or_each<crl_view>(given(array, "views"), "views");
        for (crl_view& view : views) {
            view = whole_view(&view);
            if (view.width != views[0].width || view.height != views[0].height) {
                refuse(fmt::format("views[{}] is {}x{}, and the first {}x{}", &view - views.data(), view.width,
                                   view.height, views[0].width, views[0].height));
            }
        }
        return views;
    }

    std::vector<crl_game*> games;
    Workers workers;
};

crl_status crl_batch_new(crl_game* const* games, size_t count, int32_t threads, crl_batch** batch) {
    return guarded([&] {
        constexpr std::size_t most_games = 1 << 20;
        given(batch, "batch") = nullptr;
        std::vector<crl_game*> all(&given(games, "games"), games + within(count, 1, most_games, "the number of games"));
        std::unordered_set<crl_game*> met;
        for (crl_game* const game : all) {
            if (game == nullptr || !met.insert(game).second) {
                refuse(fmt::format("games[{}] is {}", met.size(), game ? "there twice" : "null"));
            }
        }
        *batch = new crl_batch(std::move(all), threads_of(threads));
    });
}

void crl_batch_close(crl_batch* batch) { delete batch; }

crl_status crl_batch_submit(crl_batch* batch, const crl_frames* frames) {
    return guarded([&] {
        const std::size_t count = given(batch, "batch").games.size();
        const std::vector ticks = batch->one_or_each<Tick>(sized(frames, "frames").ticks, "ticks");
        const Items units = batch->rows<crl_unit>(frames->units, "units");
        const Items deaths = batch->rows<UnitId>(frames->deaths, "deaths");
        std::vector<TickReport> reports(count);
        batch->for_each_game([&](crl_game& game, std::size_t index) {
            reports[index] =
                report_of(game, ticks[index % ticks.size()], units.row(index, count), deaths.row(index, count), true);
        });
        batch->for_each_game([&](crl_game& game, std::size_t index) { submit(game, std::move(reports[index])); });
    });
}

crl_status crl_batch_draw(crl_batch* batch, const crl_array* views, const crl_image* image, size_t step) {
    return guarded([&] {
        const std::vector<crl_view> all = given(batch, "batch").views_in(views);
        const CallersImages images(image, batch->games.size(), step);
        batch->for_each_game(
            [&](crl_game& game, std::size_t index) { View(game, all[index % all.size()]).draw(images[index]); });
    });
}

crl_status crl_batch_get_planes(crl_batch* batch, const crl_array* views, const crl_planes* planes) {
    return guarded([&] {
        const std::vector<crl_view> all = given(batch, "batch").views_in(views);
        const std::size_t each = Size{within(all[0].width, 1, limits::picture_side, "view.width"),
                                      within(all[0].height, 1, limits::picture_side, "view.height")}
                                     .area();
        const Planes first = planes_of(planes, each * batch->games.size());
        batch->for_each_game([&](crl_game& game, std::size_t index) {
            View(game, all[index % all.size()]).write(first.from(index * each));
        });
    });
}
