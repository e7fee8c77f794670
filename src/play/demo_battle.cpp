#include "play/demo_battle.hpp"

#include "base/hash.hpp"
#include "io/type_table.hpp"
#include "play/demo_terrain.hpp"

namespace craterline {
namespace {

struct Kind {
    std::string_view type;
    PlayerId side;
    int count;   // that its side keeps in the field
    float speed; // map pixels a tick
    float range;
    float damage; // of a whole unit's health, against armour 1
    float armour;
    std::string_view impact = {};
};

constexpr std::array kinds{
    Kind{"trooper", 0, 26, 2.2F, 130, 0.16F, 1},
    Kind{"tank", 0, 6, 1.7F, 220, 0.7F, 5, "explosion_medium"},
    Kind{"gunship", 0, 3, 3.0F, 160, 0.4F, 3, "explosion_small"},
    Kind{"skitter", 1, 60, 4.2F, 22, 0.14F, 1},
};

struct Fixture {
    std::string_view type;
    PlayerId owner;
    MapPosition at;
};

constexpr std::array fixtures{
    Fixture{"headquarters", 0, {760, 800}},   Fixture{"depot", 0, {820, 1020}},
    Fixture{"depot", 0, {700, 1020}},         Fixture{"crystals", neutral, {480, 740}},
    Fixture{"crystals", neutral, {500, 790}}, Fixture{"crystals", neutral, {530, 680}},
    Fixture{"rigger", 0, {540, 770}},
};

constexpr std::array<MapPosition, 2> homes{{{900, 890}, {1800, 890}}};
constexpr Tick ticks_between_shots = 20;

float length(MapPosition way) { return std::sqrt(way.x * way.x + way.y * way.y); }
MapPosition scaled(MapPosition way, float factor) { return {way.x * factor, way.y * factor}; }

class DemoBattle final : public TickSource {
public:
    explicit DemoBattle(std::shared_ptr<UnitTypes> types) : types_(std::move(types)) {
        for (const Kind& kind : kinds) {
            for (int i = 0; i < kind.count; ++i) { fighters_.push_back(recruit(kind)); }
        }
    }

    bool ended() const override { return tick_ == limits::last_tick; }

    Result<std::optional<TickReport>> next(Waiting /*waiting*/) override {
        if (ended()) { return std::nullopt; }
        TickReport report{.tick = tick_++, .units = std::vector<UnitReport>()};
        if (report.tick == 0) { spread_creep(report); }
        for (Fighter& fighter : fighters_) { act(fighter, report); }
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
        const Kind* kind;
        UnitReport unit;
    };

    Fighter recruit(const Kind& kind) {
        const auto id = static_cast<std::int32_t>(next_id_++);
        const MapPosition scatter{unit_fraction(hash_position(id, 0)) * 200 - 100,
                                  unit_fraction(hash_position(id, 1)) * 400 - 200};
        return {&kind,
                {.id = id, .type = &types_->named(kind.type), .at = homes[kind.side] + scatter, .owner = kind.side}};
    }

    static void spread_creep(TickReport& report) {
        for_each_point(TileRect{44, 16, 72, 40}, [&](TilePoint tile) {
            const TilePoint way = tile - TilePoint{59, 28};
            if (4 * way.x * way.x + 9 * way.y * way.y < 520) { report.creep.push_back({tile, 1}); }
        });
    }

    void act(Fighter& fighter, TickReport& report) {
        UnitReport& unit = fighter.unit;
        Fighter* target = nullptr;
        MapPosition push;
        for (Fighter& other : fighters_) {
            const MapPosition way = other.unit.at - unit.at;
            const bool reachable = !other.unit.type->flyer || fighter.kind->range > tile_side;
            if (other.kind->side != fighter.kind->side && reachable &&
                (target == nullptr || length(way) < length(target->unit.at - unit.at))) {
                target = &other;
            }
            const float overlap =
                static_cast<float>(unit.type->size.width + other.unit.type->size.width) * 0.7F - length(way);
            if (overlap > 0 && length(way) > 0 && other.unit.type->flyer == unit.type->flyer) {
                push = push - scaled(way, overlap / length(way) / 4);
            }
        }
        const MapPosition way = target->unit.at - unit.at;
        const bool in_range =
            length(way) <= fighter.kind->range + static_cast<float>(target->unit.type->size.width) / 2;
        // Each side holds its own ground, so that the front stays in view.
        const float ahead = (unit.at.x - demo_battle_centre.x) * (fighter.kind->side == 0 ? 1.0F : -1.0F);
        const bool advances =
            !in_range && (ahead < -fighter.kind->range / 2 || way.x * (demo_battle_centre.x - unit.at.x) > 0 ||
                          fighter.kind->range < tile_side);
        unit.heading = heading_towards(unit.at, target->unit.at);
        unit.action = advances ? Action::move : Action::idle;
        unit.at = unit.at + push + scaled(way, advances ? fighter.kind->speed / length(way) : 0);
        if (!in_range) { return; }
        unit.action = Action::attack;
        if ((report.tick + unit.id * 7) % ticks_between_shots != 0) { return; }
        target->unit.health -= fighter.kind->damage / target->kind->armour;
        if (!fighter.kind->impact.empty()) {
            report.effects.push_back({&types_->named(fighter.kind->impact), target->unit.at});
        }
    }

    std::shared_ptr<UnitTypes> types_;
    std::vector<Fighter> fighters_;
    UnitId next_id_ = fixtures.size();
    Tick tick_ = 0;
};

} // namespace

Result<Input> open_demo_battle(const FileTree& data) {
    auto types = load_unit_types(data);
    if (!types) { return fail(types.error()); }
    const Setting setting{std::make_shared<Terrain>(demo_terrain()),
                          *types,
                          {{0, "Blue", opaque(0x2060E8)}, {1, "Red", opaque(0xE82818)}}};
    return Input{"demonstration battle", InputKind::feed, Playback(setting, std::make_unique<DemoBattle>(*types))};
}

} // namespace craterline
