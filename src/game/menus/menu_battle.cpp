#include "game/menus/menu_battle.hpp"

#include "base/math/hash.hpp"
#include "game/menus/menu_map.hpp"
#include "game/rules_file.hpp"
#include "game/sim/command.hpp"
#include "game/sim/match.hpp"

namespace craterline {
namespace {

// What a side keeps in the field. Units appear within `spread` of `post`, and attack towards the front from there.
struct Detachment {
    std::string_view kind;
    PlayerId owner;
    int count;
    MapPoint post, spread = {};
};

constexpr MapPoint west_post{880, 850}, east_post{1700, 850}, north_post{1120, 700};
constexpr MapPoint wing{60, 170}, rank{120, 20};
constexpr MapPoint front{1190, 815};

constexpr std::array detachments{
    Detachment{"depot", 0, 1, {688, 1024}},        Detachment{"factory", 0, 1, {832, 1008}},
    Detachment{"sentry", 0, 1, {896, 736}},        Detachment{"sanctum", 0, 1, {1440, 464}},
    Detachment{"portal", 0, 1, {1232, 400}},       Detachment{"obelisk", 0, 1, {1280, 512}},
    Detachment{"prism", 0, 1, {1184, 544}},        Detachment{"brooder", 1, 1, {1712, 1024}},
    Detachment{"bladder", 1, 1, {1824, 1088}},     Detachment{"thorn", 1, 1, {1664, 800}},
    Detachment{"trooper", 0, 16, west_post, wing}, Detachment{"buggy", 0, 2, west_post, wing},
    Detachment{"tank", 0, 4, west_post, wing},     Detachment{"gunship", 0, 2, west_post, wing},
    Detachment{"warden", 0, 3, north_post, rank},  Detachment{"strider", 0, 3, north_post, rank},
    Detachment{"seer", 0, 1, north_post, rank},    Detachment{"glaive", 0, 1, north_post, rank},
    Detachment{"skitter", 1, 24, east_post, wing}, Detachment{"spitter", 1, 12, east_post, wing},
    Detachment{"gorehorn", 1, 3, east_post, wing}, Detachment{"stinger", 1, 4, east_post, wing},
};

class MenuBattle final : public Playback {
public:
    MenuBattle(const std::shared_ptr<const sim::Rules>& rules, const sim::Setup& setup)
        : match_(rules, menu_map(), setup) {}

    const Frame& frame() const override { return match_.frame(); }
    std::optional<Tick> first_tick() const override { return 0; }
    std::optional<Tick> next_tick() const override { return frame().tick + 1; }
    std::size_t changes() const override { return match_.state().tick; }
    bool ended() const override { return frame().tick == limits::last_tick; }

private:
    Result<void> play(double time, Waiting /*waiting*/) override {
        constexpr Tick ticks_between_orders = 12;
        while (match_.state().tick <= time && !ended()) {
            if (match_.state().tick % ticks_between_orders == 0) {
                for (const Detachment& detachment : detachments) { lead(detachment); }
            }
            match_.step();
        }
        return {};
    }

    // Replaces its losses, and sends to the front whoever is idle or has been drawn far from it.
    void lead(const Detachment& detachment) {
        constexpr int front_half_width = 120;
        constexpr int furthest_chase = 240;
        const std::optional<int> kind = match_.rules().kind_named(detachment.kind);
        if (!kind) { return; }
        const int onwards = detachment.owner == 0 ? 1 : -1;
        int missing = detachment.count;
        for (const sim::Entity& unit : match_.state().entities) {
            if (unit.kind != *kind || unit.owner != detachment.owner) { continue; }
            --missing;
            if (match_.rules().kinds[*kind].stands()) { continue; }
            const bool has_strayed = (sim::pixel_of(unit.at).x - front.x) * onwards > furthest_chase;
            if (!has_strayed && unit.doing() != sim::Order::Kind::none) { continue; }
            const auto order = has_strayed ? sim::Command::Kind::move : sim::Command::Kind::attack;
            match_.submit(unit.owner,
                          sim::encode({order, {unit.id}, scattered(front, {0, front_half_width}, unit.id)}));
        }
        for (; missing > 0; --missing) {
            const MapPoint at = scattered(detachment.post, detachment.spread, ++recruits_);
            match_.submit(0, sim::encode({sim::Command::Kind::place, {}, at, detachment.owner, *kind}));
        }
    }

    static MapPoint scattered(MapPoint middle, MapPoint spread, int seed) {
        const auto within = [seed](int reach, int axis) {
            return static_cast<int>(hash_position(seed, axis) % (2 * reach + 1)) - reach;
        };
        return middle + MapPoint{within(spread.x, 0), within(spread.y, 1)};
    }

    sim::Match match_;
    int recruits_ = 0;
};

} // namespace

Result<Input> open_menu_battle(const FileTree& data) {
    CRL_TRY(const auto rules, load_rules(data));
    const int second_faction = rules->factions.size() > 1 ? 1 : 0;
    constexpr std::uint32_t seed_with_blue_in_the_west = 0;
    const sim::Setup setup{{0, second_faction}, {sim::Level::idle, sim::Level::idle}, seed_with_blue_in_the_west, true};
    auto battle = std::make_unique<MenuBattle>(rules, setup);
    CRL_TRY(battle->play_to(0));
    return Input{"the menu's battle", InputKind::feed, std::move(battle)};
}

} // namespace craterline
