#include "game/menus/demo_battle.hpp"

#include "base/math/hash.hpp"
#include "game/menus/demo_terrain.hpp"
#include "io/live_game.hpp"
#include "io/type_table.hpp"

namespace craterline {
namespace {

struct DemoKind {
    std::string_view type;
    PlayerId side;
    int count;   // that its side keeps in the field
    float speed; // map pixels a tick
    float range;
    float damage; // of a whole unit's health, against armour 1
    float armour;
};

constexpr std::array demo_kinds{
    DemoKind{"trooper", 0, 18, 2.2F, 130, 0.13F, 1}, DemoKind{"buggy", 0, 3, 3.4F, 80, 0.2F, 3},
    DemoKind{"tank", 0, 5, 1.7F, 220, 0.6F, 5},      DemoKind{"gunship", 0, 3, 3.0F, 160, 0.3F, 3},
    DemoKind{"skitter", 1, 26, 4.2F, 14, 0.14F, 1},  DemoKind{"spitter", 1, 12, 2.6F, 130, 0.2F, 2},
    DemoKind{"gorehorn", 1, 3, 2.8F, 24, 0.6F, 12},  DemoKind{"stinger", 1, 4, 3.4F, 100, 0.2F, 3},
    DemoKind{"warden", 2, 8, 2.6F, 18, 0.3F, 4},     DemoKind{"strider", 2, 5, 2.2F, 170, 0.4F, 4},
    DemoKind{"seer", 2, 3, 1.8F, 140, 0.3F, 2},      DemoKind{"glaive", 2, 2, 3.2F, 150, 0.3F, 3},
};

struct Fixture {
    std::string_view type;
    PlayerId owner;
    MapPosition at;
};

constexpr std::array fixtures{
    Fixture{"headquarters", 0, {740, 780}},   Fixture{"depot", 0, {700, 1030}},
    Fixture{"factory", 0, {830, 1020}},       Fixture{"sentry", 0, {900, 740}},
    Fixture{"crystals", neutral, {480, 740}}, Fixture{"crystals", neutral, {500, 790}},
    Fixture{"crystals", neutral, {530, 680}}, Fixture{"rigger", 0, {540, 770}},
    Fixture{"nest", 1, {1880, 880}},          Fixture{"brooder", 1, {1680, 1010}},
    Fixture{"bladder", 1, {1800, 1060}},      Fixture{"thorn", 1, {1640, 790}},
    Fixture{"sanctum", 2, {1260, 380}},       Fixture{"portal", 2, {1400, 500}},
    Fixture{"obelisk", 2, {1290, 530}},       Fixture{"prism", 2, {1180, 550}},
};

constexpr std::array<MapPosition, 3> homes{{{930, 900}, {1720, 900}, {1300, 730}}};
constexpr std::array<MapPosition, 3> home_sizes{{{200, 360}, {200, 360}, {400, 70}}};
constexpr PlayerId warping_side = 2;
constexpr float warp_ticks = 40;
constexpr Tick ticks_between_shots = 20;

class DemoBattle final : public TickSource {
public:
    explicit DemoBattle(std::shared_ptr<UnitTypes> types) : types_(std::move(types)) {
        for (const DemoKind& kind : demo_kinds) {
            for (int i = 0; i < kind.count; ++i) { fighters_.push_back(recruit(kind)); }
        }
    }

    bool ended() const override { return tick_ == limits::last_tick; }

    Result<std::optional<TickReport>> next(Waiting /*waiting*/) override {
        if (ended()) { return std::nullopt; }
        TickReport report{.tick = tick_++, .units = std::vector<UnitReport>()};
        if (report.tick == 0) { spread_creep(report); }
        for (Fighter& fighter : fighters_) { act(fighter); }
        for (const Fixture& fixture : fixtures) {
            report.units->push_back({.id = &fixture - fixtures.data(),
                                     .type = &types_->named(fixture.type),
                                     .at = fixture.at,
                                     .owner = fixture.owner,
                                     .action = fixture.owner == neutral ? Action::idle : Action::build,
                                     .heading = 270});
        }
        for (Fighter& fighter : fighters_) {
            if (fighter.unit.health <= 0) {
                report.deaths.push_back(fighter.unit.id);
                fighter = recruit(*fighter.kind);
            }
            report.units->push_back(fighter.unit);
        }
        std::ranges::sort(*report.units, {}, &UnitReport::id);
        return report;
    }

private:
    struct Fighter {
        const DemoKind* kind;
        UnitReport unit;
    };

    Fighter recruit(const DemoKind& kind) {
        const auto id = static_cast<std::int32_t>(next_id_++);
        const MapPosition scatter{(unit_fraction(hash_position(id, 0)) - 0.5F) * home_sizes[kind.side].x,
                                  (unit_fraction(hash_position(id, 1)) - 0.5F) * home_sizes[kind.side].y};
        UnitReport unit{
            .id = id, .type = &types_->named(kind.type), .at = homes[kind.side] + scatter, .owner = kind.side};
        if (kind.side == warping_side) {
            unit.progress = 0;
            unit.shields = 1;
        }
        return {&kind, unit};
    }

    static void spread_creep(TickReport& report) {
        for_each_point(TileRect{44, 16, 72, 40}, [&](TilePoint tile) {
            const TilePoint way = tile - TilePoint{59, 28};
            if (4 * way.x * way.x + 9 * way.y * way.y < 520) { report.creep.push_back({tile, 1}); }
        });
    }

    void act(Fighter& fighter) {
        UnitReport& unit = fighter.unit;
        unit.progress = std::min(unit.progress + 1 / warp_ticks, 1.0F);
        if (unit.progress < 1) { return; }
        Fighter* target = nullptr;
        MapPosition push;
        for (Fighter& other : fighters_) {
            const MapPosition way = other.unit.at - unit.at;
            const bool reachable = !other.unit.type->flyer || fighter.kind->range > tile_side;
            if (other.kind->side != fighter.kind->side && reachable &&
                (target == nullptr || length_of(way) < length_of(target->unit.at - unit.at))) {
                target = &other;
            }
            const float overlap =
                static_cast<float>(unit.type->size.width + other.unit.type->size.width) * 0.7F - length_of(way);
            if (overlap > 0 && length_of(way) > 0 && other.unit.type->flyer == unit.type->flyer) {
                push = push - way * (overlap / length_of(way) / 4);
            }
        }
        const MapPosition way = target->unit.at - unit.at;
        const bool in_range =
            length_of(way) <= fighter.kind->range + static_cast<float>(target->unit.type->size.width) / 2;
        // Nobody gives chase far from the middle, so that the front stays in view.
        const MapPosition inwards = demo_battle_centre - unit.at;
        const bool advances = !in_range && (length_of(inwards) < 200 || way.x * inwards.x + way.y * inwards.y > 0);
        unit.heading = heading_towards(unit.at, target->unit.at);
        unit.action = advances ? Action::move : Action::idle;
        unit.at = unit.at + push + way * (advances ? fighter.kind->speed / length_of(way) : 0);
        if (!in_range) { return; }
        unit.action = Action::attack;
        if ((tick_ + unit.id * 7) % ticks_between_shots != 0) { return; }
        float& guard = target->unit.shields.value_or(0) > 0 ? *target->unit.shields : target->unit.health;
        guard = std::max(guard - fighter.kind->damage / target->kind->armour, 0.0F);
    }

    std::shared_ptr<UnitTypes> types_;
    std::vector<Fighter> fighters_;
    UnitId next_id_ = fixtures.size();
    Tick tick_ = 0;
};

} // namespace

Result<Input> open_demo_battle(const FileTree& data) {
    CRL_TRY(auto types, load_unit_types(data));
    const Setting setting{std::make_shared<Terrain>(demo_terrain()),
                          types,
                          {{0, "Blue", opaque(0x2060E8)}, {1, "Red", opaque(0xE82818)}, {2, "Teal", opaque(0x18C8A0)}}};
    return Input{"demonstration battle", InputKind::feed,
                 std::make_unique<LiveGame>(setting, std::make_unique<DemoBattle>(types))};
}

} // namespace craterline
