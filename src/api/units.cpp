#include "api/game.hpp"
#include "io/feed/feed_tick.hpp"

using namespace craterline;
using namespace craterline::api;

namespace {

static_assert(CRL_BUILD == static_cast<int>(Action::build));

constexpr int first_clip = 256; // of the numbers of actions
constexpr std::uint32_t known_flags = 2 * CRL_HAS_ENERGY - 1;

[[gnu::noinline]] float nearest_share(float value, std::string_view name, crl_game& game) {
    if (is_share(value)) { return std::clamp(value, 0.0F, 1.0F); }
    if (!is_near_a_share(value)) { return within(value, 0, 1, name); }
    game.live->json.warn_once(fmt::format("\"units.{}\" is outside 0 to 1, and counts as the nearer of them", name));
    return std::clamp(value, 0.0F, 1.0F);
}

float share(float value, std::string_view name, crl_game& game) {
    return value >= 0 && value <= 1 ? value : nearest_share(value, name, game);
}

const UnitTraits& type_numbered(const Setting& setting, std::int32_t type) {
    return (*setting.types)[within(type, 0, static_cast<int>(setting.types->size()) - 1, "type")];
}

// Into one that is new. Field by field, since copying a struct that was just written so stalls the processor.
void read_unit(const crl_unit& unit, crl_game& game, const Setting& setting, PlayerMask players, UnitReport& report) {
    if (unit.id == CRL_NO_UNIT) { refuse("id is CRL_NO_UNIT"); }
    const auto has = [flags = within(unit.flags, 0, known_flags, "flags")](std::uint32_t flag) {
        return (flags & flag) != 0;
    };
    report.id = unit.id;
    report.type = &type_numbered(setting, unit.type);
    report.at = position(unit.x, unit.y);
    if (unit.owner >= 0 && unit.owner < limits::players && (players >> unit.owner & 1) != 0) {
        report.owner = static_cast<PlayerId>(unit.owner);
    }
    report.health = share(unit.health, "health", game);
    report.progress = share(unit.progress, "progress", game);
    report.cloaked = has(CRL_CLOAKED);
    report.burrowed = has(CRL_BURROWED);
    report.hallucination = has(CRL_HALLUCINATION);
    report.jump = has(CRL_JUMP);
    if (unit.seen_by != CRL_AUTO) { report.seen_by = within(unit.seen_by, 0, everyone, "seen_by"); }
    if (unit.detected_by != CRL_AUTO) { report.detected_by = within(unit.detected_by, 0, everyone, "detected_by"); }
    report.z = within(unit.z, 0, limits::height, "z");
    if (unit.scale != 0) { report.scale = within(unit.scale, limits::least_scale, limits::most_scale, "scale"); }
    if (unit.tint != 0) { report.tint = opaque(unit.tint); }
    constexpr auto automatic = static_cast<float>(CRL_AUTO);
    const std::deque<NamedClip>& clips = setting.types->clips();
    if (unit.action >= first_clip && unit.action - first_clip < std::ssize(clips)) {
        report.clip = &clips[unit.action - first_clip];
    } else if (unit.action != CRL_AUTO) {
        report.action = static_cast<Action>(within(unit.action, CRL_IDLE, CRL_BUILD, "action"));
    }
    if (unit.heading != automatic) { report.heading = degrees(unit.heading, "heading"); }
    if (unit.turret_heading != automatic) { report.turret_heading = degrees(unit.turret_heading, "turret_heading"); }
    if (unit.shields != automatic) { report.shields = share(unit.shields, "shields", game); }
    if (has(CRL_FLYING | CRL_GROUNDED)) { report.flying = has(CRL_FLYING); }
    if (unit.sight != CRL_AUTO) {
        report.sight = std::min(within(unit.sight, 0, limits::map_coordinate, "sight"), limits::sight);
    }
    if (has(CRL_HAS_TARGET) && unit.target != CRL_NO_UNIT) { report.target = unit.target; }
    if (has(CRL_HAS_ENERGY)) { report.energy = share(unit.energy, "energy", game); }
}

crl_unit unit_of(const SeenUnit& seen) {
    crl_unit unit =
        crl_make_unit(seen.id, static_cast<std::int32_t>(seen.type->index),
                      seen.owner == neutral ? int{CRL_NEUTRAL} : int{seen.owner}, seen.stance.at.x, seen.stance.at.y);
    unit.heading = seen.stance.heading;
    unit.turret_heading = seen.stance.turret_heading;
    unit.health = seen.health;
    unit.progress = seen.progress;
    unit.shields = seen.shields.value_or(CRL_AUTO);
    unit.action = seen.clip ? first_clip + static_cast<int>(seen.clip->index) : static_cast<int>(seen.action);
    unit.z = seen.stance.z;
    unit.scale = seen.scale;
    unit.tint = seen.tint;
    unit.flags = seen.flying ? CRL_FLYING : CRL_GROUNDED;
    if (seen.hallucination) { unit.flags |= CRL_HALLUCINATION; }
    if (seen.target) { unit.flags |= CRL_HAS_TARGET; }
    if (seen.energy) { unit.flags |= CRL_HAS_ENERGY; }
    unit.energy = seen.energy.value_or(0);
    unit.target = seen.target.value_or(CRL_NO_UNIT);
    return unit;
}

void check_tick(const crl_game& game, Tick tick) {
    if (tick < game.live->game.last_tick()) {
        refuse(fmt::format("tick {} comes after tick {}; ticks must rise", tick, game.live->game.last_tick()));
    }
}

} // namespace

TickReport api::report_of(crl_game& game, Tick tick, const Items<crl_unit>& units, const Items<UnitId>& deaths,
                          bool is_padded) {
    game.as_live();
    TickReport report{.tick = within(tick, 0, limits::last_tick, "frame.tick")};
    std::vector<UnitReport>& all = report.units.emplace();
    all.reserve(units.size());
    units.for_each([&, &setting = game.setting(), players = game.setting().all_players()](const crl_unit& unit) {
        if (!is_padded || unit.id != CRL_NO_UNIT) { read_unit(unit, game, setting, players, all.emplace_back()); }
    });
    if (std::ranges::adjacent_find(all, std::greater_equal(), &UnitReport::id) != all.end()) {
        std::ranges::sort(all, {}, &UnitReport::id);
        if (const auto twice = std::ranges::adjacent_find(all, {}, &UnitReport::id); twice != all.end()) {
            refuse(fmt::format("units has the id {} twice", twice->id));
        }
    }
    deaths.for_each([&](UnitId id) {
        if (!is_padded || id != CRL_NO_UNIT) { report.deaths.push_back(id); }
    });
    check_tick(game, report.tick);
    return report;
}

void api::submit(crl_game& game, TickReport report) {
    game.time = report.tick;
    game.live->game.submit(std::move(report));
}

crl_status crl_game_type(crl_game* game, const char* name, int32_t* type) {
    return guarded([&] {
        UnitTypes& types = *given(game, "game").setting().types;
        int32_t& found = given(type, "type");
        if (!types.find(name_of(name, "name")) && types.is_full()) {
            refuse(fmt::format("\"{}\" is one more than the limit of {} types", printable(name), limits::unit_types));
        }
        found = static_cast<int32_t>(types.named(name).index);
    });
}

crl_status crl_game_action(crl_game* game, const char* name, int32_t* action) {
    return guarded([&] {
        UnitTypes& types = *given(game, "game").setting().types;
        int32_t& found = given(action, "action");
        if (const auto own = std::ranges::find(action_names, name_of(name, "name")); own != action_names.end()) {
            found = static_cast<int32_t>(own - action_names.begin());
        } else if (const NamedClip* clip = types.clip_named(name)) {
            found = first_clip + static_cast<int32_t>(clip->index);
        } else {
            refuse(fmt::format("\"{}\" is past the limit of {} clips, or of {} bytes", printable(name),
                               limits::named_clips, limits::clip_name_bytes));
        }
    });
}

crl_status crl_game_type_name(crl_game* game, int32_t type, const char** name) {
    return guarded([&] { given(name, "name") = type_numbered(given(game, "game").setting(), type).name.c_str(); });
}

crl_status crl_game_submit(crl_game* game, const crl_frame* frame) {
    return guarded([&] {
        given(game, "game").as_live();
        const Items<crl_unit> units(sized(frame, "frame").units, limits::units, "units");
        submit(*game,
               report_of(*game, frame->tick, units, Items<UnitId>(frame->deaths, limits::units, "deaths"), false));
    });
}

crl_status crl_game_submit_json(crl_game* game, const char* line) {
    return guarded([&] {
        crl_game::Live& live = given(game, "game").as_live();
        const std::string_view text = &given(line, "line");
        if (text.size() > limits::feed_line_bytes) {
            refuse(error_in("frame", fmt::format("the line is longer than a feed's limit of {} MiB",
                                                 limits::feed_line_bytes / limits::mebibyte)));
        }
        const JsonValue value = live.json.parse_line(text, ++live.lines);
        TickReport report = value.present() ? read_feed_tick(value, game->setting()) : TickReport();
        if (live.json.error()) { refuse(*live.json.error()); }
        check_tick(*game, report.tick);
        submit(*game, std::move(report));
    });
}

crl_status crl_game_get_units(crl_game* game, int32_t player, const crl_array* units, size_t* count) {
    return guarded([&] {
        const Items<crl_unit> room(given(units, "units"), SIZE_MAX, "units");
        std::size_t& found = given(count, "count");
        const Snapshot seen = given(game, "game").seen_by(player);
        const Frame& now = game->frame();
        found = 0;
        for (const SeenUnit& unit : seen.units) {
            if (unit.presence != Presence::plain || found++ >= room.size()) { continue; }
            crl_unit copy = unit_of(unit);
            // A snapshot tells only how far these have come.
            const UnitReport& report = now.unit(unit.id)->report;
            if (report.cloaked) { copy.flags |= CRL_CLOAKED; }
            if (report.burrowed) { copy.flags |= CRL_BURROWED; }
            // A struct with no room for them.
            if (units->item_size < sizeof(crl_unit)) { copy.flags &= ~std::uint32_t{CRL_HAS_TARGET | CRL_HAS_ENERGY}; }
            room.set(found - 1, copy);
        }
    });
}
