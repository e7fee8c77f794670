#include <charconv>
#include <map>
#include <random>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/platform/new_file.hpp"
#include "base/platform/program.hpp"
#include "base/text.hpp"
#include "cli/commands/commands.hpp"
#include "common.hpp"
#include "film/film_camera.hpp"
#include "io/clock_text.hpp"
#include "view/first_person/eye.hpp"

namespace craterline {

const char* const program_version = CRATERLINE_VERSION;

namespace {

// Whatever the locale, and in base 10 even with a leading zero.
template <class Number>
std::optional<Number> number_in(std::string_view text, Number least, Number most) {
    Number value{};
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
    return fault == std::errc() && end == text.data() + text.size() && value >= least && value <= most
               ? std::optional(value)
               : std::nullopt;
}

template <class Pair, class Number>
std::optional<Pair> pair_in(std::string_view text, std::string_view separators, Number least, Number most) {
    const std::size_t split = text.find_first_of(separators);
    if (split == std::string_view::npos) { return std::nullopt; }
    const auto first = number_in(text.substr(0, split), least, most);
    const auto second =
        number_in(text.substr(std::min(text.find_first_not_of(' ', split + 1), text.size())), least, most);
    return first && second ? std::optional(Pair{*first, *second}) : std::nullopt;
}

// A flag whose value is what `parse` makes of it. `expected` completes "it must be".
template <class Target, class Parse>
CLI::Option* add_parsed(CLI::App& command, const std::string& flag, const std::string& form, Target& target,
                        const Parse& parse, const std::string& expected, const std::string& help) {
    const auto store = [=, &target](const std::string& text) {
        const auto value = parse(text);
        if (!value) { throw CLI::ValidationError(fmt::format("{} must be {}, not \"{}\"", flag, expected, text)); }
        target = *value; // NOLINT(bugprone-optional-value-conversion): some targets are optional
    };
    return command.add_option_function<std::string>(flag, store, help)->type_name(form);
}

template <class Target, class Number>
CLI::Option* add_number(CLI::App& command, const std::string& flag, const std::string& form, Target& target,
                        Number least, Number most, const std::string& help) {
    return add_parsed(
        command, flag, form, target, [=](std::string_view text) { return number_in(text, least, most); },
        fmt::format("a {}number from {} to {}", std::is_integral_v<Number> ? "whole " : "", least, most), help);
}

void add_data_flag(CLI::App& command, Options& options) {
    command
        .add_option("--data", options.data_folders,
                    "Art and game files laid over the built-in ones; repeatable, the last wins")
        ->type_name("FOLDER")
        ->allow_extra_args(false);
}

void add_code_page_flag(CLI::App& command, Options& options) {
    const auto known = [](std::string_view name) {
        const CodePage page = code_page_named(name);
        return page.empty() ? std::nullopt : std::optional(page);
    };
    add_parsed(command, "--code-page", "N", options.game.code_page, known, "a code page such as 949, 936 or 1252",
               "Of the text in a StarCraft map or replay (judged from the text)");
}

std::optional<Size> size_in(std::string_view text) { return pair_in<Size>(text, "xX", 1, limits::picture_side); }

void add_size_flag(CLI::App& command, Options& options) {
    add_parsed(command, "--size", "WxH", options.size, size_in,
               fmt::format("like 1280x800, at most {} a side", limits::picture_side), "Size in pixels (1280x800)");
}

template <class Choice>
void add_choice(CLI::App& command, const std::string& flag, auto& target, const std::vector<std::string>& names,
                const std::string& help) {
    const auto parse = [names](std::string_view name) {
        const auto found = std::ranges::find(names, name);
        return found == names.end() ? std::nullopt : std::optional(static_cast<Choice>(found - names.begin()));
    };
    add_parsed(command, flag, join_text(names, "|"), target, parse, join_text(names, " or "), help);
}

void add_backend_flag(CLI::App& command, Options& options, const std::string& usually) {
    add_choice<Backend>(command, "--backend", options.backend, {"cpu", "vulkan"}, "What draws (" + usually + ")");
}

void add_view_flags(CLI::App& command, Options& options, const std::string& tick_help) {
    const auto zoom = [](std::string_view text) { return Zoom::from_factor(number_in(text, 0.0, 4.0).value_or(0)); };
    const auto place = [](std::string_view text) {
        return pair_in<MapPosition, float>(text, ",", -limits::map_coordinate, limits::map_coordinate);
    };

    add_size_flag(command, options);
    add_number(command, "--fov", "DEGREES", options.fov, Eye::narrowest_fov, Eye::widest_fov,
               "In first person, from side to side (about 80)");
    add_parsed(command, "--zoom", "Z", options.zoom, zoom, "1, 1.5, 2, 3, 4, 0.5, 0.25, 0.125, 0.0625 or 0.03125",
               "Screen pixels per map pixel: 1, 1.5, 2, 3, 4, or 0.5, 0.25 ... (1)");
    CLI::Option* at = add_parsed(command, "--at", "X,Y", options.at, place, "map pixels like 1200,640",
                                 "Centre, in map pixels (where most is happening)");
    CLI::Option* follow = add_number<std::optional<UnitId>, UnitId>(command, "--follow", "ID", options.follow,
                                                                    INT64_MIN, INT64_MAX, "Centre on this unit")
                              ->excludes(at);
    command.add_flag("--whole-map", options.whole_map, "All of the map, at --zoom or fitted into --size")
        ->excludes(at, follow);
    const auto moment = [&options](std::string_view text) {
        options.tick_seconds = seconds_in(text);
        return options.tick_seconds ? 0 : number_in(text, 0, limits::last_tick);
    };
    add_parsed(command, "--tick", "N", options.tick, moment,
               fmt::format("a whole number from 0 to {}, or a time like 24:50", limits::last_tick), tick_help);
    add_choice<Style>(command, "--style", options.look.style, {"art", "symbols"},
                      "From above: symbols is flat ground and a glyph for each unit (art)");
    command.add_flag("--labels", options.look.names_units, "From above: name the units");
    command.add_flag("--hud", options.hud,
                     "Add the clock, the players' bars and the minimap, which a window always has");
    add_number(command, "--player", "P", options.player, 0, limits::players - 1,
               "See as the player with this id (everything)");
    command.add_flag("--no-gore", options.no_gore, "Leave out blood stains");
    add_data_flag(command, options);
    add_code_page_flag(command, options);
    add_backend_flag(command, options, "cpu");
    add_number(command, "--threads", "N", options.threads, 1, 256, "Threads to draw with (all cores)");
    add_number(command, "--art-budget", "MB", options.art_budget_mb, 1, 1 << 20, "Memory for decoded art (256)");
}

// Either end may be left out, and is then that of `all`.
template <class Number, class Parse>
std::optional<std::pair<Number, Number>> range_in(std::string_view text, char separator, std::pair<Number, Number> all,
                                                  const Parse& parse) {
    const std::size_t split = text.find(separator);
    if (split == std::string_view::npos) { return std::nullopt; }
    const std::optional<Number> from = split == 0 ? all.first : parse(text.substr(0, split));
    const std::optional<Number> to = split + 1 == text.size() ? all.second : parse(text.substr(split + 1));
    return from && to && *from < *to ? std::optional(std::pair(*from, *to)) : std::nullopt;
}

void add_ticks_flag(CLI::App& command, Options& options, const std::string& use) {
    const auto range = [&options](std::string_view text) -> std::optional<TickRange> {
        options.ticks_seconds = range_in<double>(text, '-', {0, HUGE_VAL}, seconds_in);
        if (options.ticks_seconds) { return TickRange(); }
        const auto tick_in = [](std::string_view part) { return number_in(part, 0, TickRange().to); };
        const auto ticks = range_in<Tick>(text, ':', {TickRange().from, TickRange().to}, tick_in);
        return ticks ? std::optional(TickRange{ticks->first, ticks->second}) : std::nullopt;
    };
    add_parsed(command, "--ticks", "A:B", options.ticks, range,
               "like 240:480, with A before B, or times like 24:50-25:30",
               use + ": from tick A up to but not including B, or times like 24:50-25:30 (all)");
}

void add_film_flags(CLI::App& command, Options& options) {
    add_ticks_flag(command, options, "For a video or a page");
    add_number(command, "--fps", "N", options.fps, least_fps, most_fps, "For a video: frames a second (30)");
    add_number(command, "--speed", "X", options.speed, least_speed, most_speed,
               "For a video or a page: times real time (1)");
    add_choice<CameraKind>(command, "--camera", options.camera, {"fixed", "action"},
                           "For a video (action, unless --at or --follow is given)");
}

void add_font_factor_flag(CLI::App& command, LayoutSettings& layout) {
    add_number(command, "--font-factor", "X", layout.font_factor, 0.0F, 10.0F,
               "For a layout: how fast templates' fonts grow with the screen (as in Language.ini, or 0.7)");
}

void add_layout_flags(CLI::App& command, LayoutSettings& layout) {
    command.add_option("--language", layout.language, "For a layout (English)")->type_name("NAME");
    command.add_option("--scheme", layout.scheme, "For a layout: the command bar's art, such as America8x6")
        ->type_name("NAME");
    add_choice<ForcedState>(command, "--state", layout.state, {"enabled", "hilite", "disabled", "selected"},
                            "For a layout: of every window (as in the file)");
    command.add_option("--show", layout.show, "For a layout: a window to show; repeatable")
        ->type_name("NAME")
        ->allow_extra_args(false);
    command.add_option("--hide", layout.hide, "For a layout: a window to hide; repeatable")
        ->type_name("NAME")
        ->allow_extra_args(false);
    add_font_factor_flag(command, layout);
}

CLI::App& add_check(CLI::App& app, Options& options) {
    CLI::App& check = *app.add_subcommand("check", "List every fault in a layout, map, feed, model, art set or folder");
    check.add_option("path", options.inputs, "Files or folders")->required();
    check.add_flag("--json", options.json, "Print JSON");
    check.add_flag("--strict", options.strict, "Fail on warnings too");
    check.add_option("--language", options.languages, "Whose text must fit; repeatable (all)")
        ->type_name("NAME")
        ->allow_extra_args(false);
    const auto add_size = [&](const std::string& text) {
        if (!size_in(text)) { throw CLI::ValidationError(fmt::format("must be like 1280x800, not \"{}\"", text)); }
        options.sizes.push_back(*size_in(text));
    };
    check.add_option("--size")
        ->description("Where text must fit; repeatable (the layout's own, 1280x720 and 1920x1080)")
        ->type_name("WxH")
        ->take_all()
        ->each(add_size);
    add_font_factor_flag(check, options.layout);
    add_data_flag(check, options);
    return check;
}

CLI::App& add_diff(CLI::App& app, Options& options) {
    CLI::App& diff =
        *app.add_subcommand("diff", "Draw two layouts or pictures side by side, and mark and list what differs");
    diff.add_option("files", options.inputs, "Before and after")->required()->expected(2);
    diff.add_option("-o,--output", options.output, "The .png file")->required()->type_name("OUT");
    add_size_flag(diff, options);
    add_layout_flags(diff, options.layout);
    add_data_flag(diff, options);
    return diff;
}

CLI::App& add_export(CLI::App& app, Options& options) {
    CLI::App& command =
        *app.add_subcommand("export", "Write art as PNGs and a JSON file, or extract an archive or a map");
    command.add_option("file", options.inputs, "An art file, X.big!MEMBER, a .big or a map")->required()->expected(1);
    command.add_option("-o,--output", options.output, "Where to; no file there is replaced")
        ->required()
        ->type_name("FOLDER");
    add_data_flag(command, options);
    return command;
}

CLI::App& add_pack(CLI::App& app, Options& options) {
    CLI::App& pack =
        *app.add_subcommand("pack", "Make an art set from PNG sheets, or an art file from what export wrote");
    pack.add_option("folder", options.inputs, "A folder with a sheets.toml or an art.json")->required()->expected(1);
    pack.add_option("-o,--output", options.output, "The folder of the set, or the art file")
        ->required()
        ->type_name("OUT");
    return pack;
}

void add_sides_flags(CLI::App& command, GameChoice& game, CLI::Option* load) {
    CLI::Option* players = add_number(command, "--players", "N", game.players, sim::fewest_sides, sim::most_sides,
                                      "In a skirmish. The third and fourth are random, at --enemy-level (2)")
                               ->excludes(load);
    const auto teams = [&game](std::string_view text) -> std::optional<std::array<int, sim::most_sides>> {
        std::array<int, sim::most_sides> each{};
        if (text.size() < sim::fewest_sides || text.size() > each.size() ||
            text.find_first_not_of("012") != std::string_view::npos) {
            return std::nullopt;
        }
        std::ranges::transform(text, each.begin(), [](char digit) { return digit - '0'; });
        game.players = static_cast<int>(text.size());
        return each;
    };
    add_parsed(command, "--teams", "DIGITS", game.teams, teams,
               "like 1212: team 1 or 2, or 0 for none, for each of 2 to 4 players",
               "In a skirmish: each player's, like 1212, or 0 for none")
        ->excludes(load)
        ->excludes(players);
}

void add_game_flags(CLI::App& command, Options& options) {
    GameChoice& game = options.game;
    const auto level = [](std::string_view name) {
        const auto found = std::ranges::find(level_names, name);
        const auto index = static_cast<int>(sim::Level::easy) + (found - level_names.begin());
        return found == level_names.end() ? std::nullopt : std::optional(static_cast<sim::Level>(index));
    };
    CLI::Option* load = command.add_option("--load", options.load, "Go on from a saved game")->type_name("X.csave");
    command.add_option("--map", game.map, "highlands, riverlands, town, or a Tiled or StarCraft map (highlands)")
        ->type_name("MAP")
        ->excludes(load);
    add_number<std::uint32_t, std::uint32_t>(command, "--seed", "N", game.seed, 0, UINT32_MAX,
                                             "Of the map and of all chance")
        ->excludes(load);
    command.add_option("--faction", game.factions[0], "The first player's: industrial, organic, energy or random")
        ->type_name("NAME")
        ->excludes(load);
    command.add_option("--enemy", game.factions[1], "The second player's faction (random)")
        ->type_name("NAME")
        ->excludes(load);
    add_parsed(command, "--enemy-level", "easy|normal|hard", game.levels[1], level, "easy, normal or hard",
               "The second player's (normal)")
        ->excludes(load);
    if (command.get_name() == "simulate") {
        add_parsed(command, "--level", "easy|normal|hard", game.levels[0], level, "easy, normal or hard",
                   "The first player's (normal)")
            ->excludes(load);
    }
    add_sides_flags(command, game, load);
    add_data_flag(command, options);
    add_code_page_flag(command, options);
}

void add_meeting_flags(CLI::App& command, Options& options) {
    const auto meeting = [](bool hosts) {
        return [hosts](std::string_view text) {
            const auto address = hosts ? net::address_to_host(text) : net::address_to_join(text);
            return address ? std::optional(Meeting{*address, hosts}) : std::nullopt;
        };
    };
    CLI::Option* host = add_parsed(command, "--host", "[ADDRESS:]PORT[/CODE]", options.meeting, meeting(true),
                                   "like 7460 or 127.0.0.1:7460", "Host a game of two players on this UDP port");
    CLI::Option* join = add_parsed(command, "--join", "HOST:PORT[/CODE]", options.meeting, meeting(false),
                                   "like 127.0.0.1:7460 or attic:7460/K7QD-2M9X-TB4W-HC6E",
                                   "Join one, with the code that its host shows");
    join->excludes(host)->excludes("--map")->excludes("--seed");
    for (CLI::Option* flag : {host, join}) {
        for (const char* name : {"--load", "--enemy", "--enemy-level", "--mode", "--save", "--players", "--teams"}) {
            if (CLI::Option* other = command.get_option_no_throw(name)) { flag->excludes(other); }
        }
    }
}

CLI::App& add_play(CLI::App& app, Options& options) {
    CLI::App& play = *app.add_subcommand("play", "Play the game: at its menu, or at once with --mode, --map or --load");
    add_choice<GameMode>(play, "--mode", options.game.mode, {"skirmish", "hero", "sandbox"},
                         "Against the computer, against waves, or with a free hand (skirmish)");
    add_game_flags(play, options);
    play.get_option("--mode")->excludes("--load");
    add_meeting_flags(play, options);
    add_size_flag(play, options);
    add_backend_flag(play, options, "as in the game's options");
    return play;
}

CLI::App& add_cache(CLI::App& app, Options& options) {
    CLI::App& cache = *app.add_subcommand("cache", "Say how much art is kept in the cache, or make it ahead of time");
    CLI::Option* fill = cache.add_flag("--fill", options.fills_cache, "Make every frame from above");
    cache.add_option("game", options.inputs, "With --fill: only the types in these feeds, recordings or maps (all)")
        ->needs(fill);
    const auto add_zoom = [&](const std::string& text) {
        const std::optional<Zoom> zoom = Zoom::from_factor(number_in(text, 0.0, 4.0).value_or(0));
        if (!zoom) { throw CLI::ValidationError(fmt::format("must be a zoom that render takes, not \"{}\"", text)); }
        options.zooms.push_back(*zoom);
    };
    cache.add_option("--zoom")
        ->description("With --fill; repeatable (1)")
        ->type_name("Z")
        ->take_all()
        ->each(add_zoom)
        ->needs(fill);
    cache.add_flag("--clear", options.clears_cache, "Empty it first");
    cache.add_flag("--json", options.json, "Print JSON");
    add_number(cache, "--threads", "N", options.threads, 1, 256, "Threads to draw with (all cores)");
    add_data_flag(cache, options);
    return cache;
}

CLI::App& add_browse(CLI::App& app, Options& options) {
    CLI::App& browse = *app.add_subcommand("browse", "Look through a folder, an archive or an install in a window");
    browse.add_option("folder", options.inputs, "Or an archive, or any one file (the built-in data)")->expected(1);
    add_data_flag(browse, options);
    return browse;
}

CLI::App& add_site(CLI::App& app, Options& options) {
    CLI::App& site = *app.add_subcommand("site", "Write a web site that opens dropped files and plays the game");
    site.add_option("-o,--output", options.output, "Where to")->required()->type_name("FOLDER");
    return site;
}

CLI::App& add_simulate(CLI::App& app, Options& options) {
    CLI::App& simulate = *app.add_subcommand("simulate", "Play computer against computer, with no window");
    add_game_flags(simulate, options);
    add_number(simulate, "--ticks", "N", options.tick, 0, 100'000'000,
               "How many more to play, unless the game ends first (an hour's)");
    simulate.add_option("--save", options.save, "Save the game where it stops")->type_name("X.csave");
    simulate.add_option("-o,--output", options.output, "Record it")->type_name("X.crec");
    add_meeting_flags(simulate, options);
    add_number(simulate, "--speed", "X", options.speed, least_speed, most_speed,
               "With --host or --join: times real time (1)");
    simulate.add_flag("--json", options.json, "Print JSON");
    return simulate;
}

int run(int argc, char** argv) {
    Options options;
    CLI::App app("Draws real-time-strategy games. With no command, opens the game.", "craterline");
    app.set_version_flag("--version", "craterline " CRATERLINE_VERSION);
    app.require_subcommand(0, 1);

    CLI::App& render = *app.add_subcommand(
        "render", "Draw a map, a replay, a feed, a recording, a model or a layout to a PNG, a video or a web page");
    render.add_option("input", options.inputs, "Files, or - for standard input")->required();
    render
        .add_option("-o,--output", options.output,
                    "A .png, .mp4, .webm, .gif or .html file, frames/%05d.png, or FOLDER/ for a picture of each input")
        ->required()
        ->type_name("OUT");
    add_view_flags(render, options, "The tick to draw, or a time like 24:50 (the last)");
    add_choice<ViewKind>(render, "--view", options.view, {"top", "first", "minimap"},
                         "What to draw; first looks out of the --follow unit (top)");
    add_film_flags(render, options);
    render.add_flag("--install-art", options.install_art,
                    "For a page: take in a game install's art too, which is not yours to pass on");
    add_layout_flags(render, options.layout);

    CLI::App& watch = *app.add_subcommand("watch", "Play the same in a window; F1 there lists the keys");
    watch.add_option("input", options.inputs, "A file, or - for a live feed on standard input")
        ->required()
        ->expected(1);
    add_view_flags(watch, options, "The tick to start at, or a time like 24:50 (the first)");
    add_choice<ViewKind>(watch, "--view", options.view, {"top", "first"}, "The view to start in (top)");
    add_number(watch, "--speed", "X", options.speed, least_speed, most_speed, "Times real time (1)");

    add_layout_flags(watch, options.layout);

    CLI::App& record =
        *app.add_subcommand("record", "Turn a feed into a recording, which is small, seeks, and needs no map");
    record.add_option("feed", options.inputs, "A file, or - for a live feed on standard input")
        ->required()
        ->expected(1);
    record.add_option("-o,--output", options.output, "The .crec file")->required()->type_name("OUT");
    add_ticks_flag(record, options, "For a clip");
    add_data_flag(record, options);

    CLI::App& info =
        *app.add_subcommand("info", "Say what a file holds, or look a path or a name up in a game's files");
    info.add_option("file", options.inputs, "A file, or - for standard input")->expected(1);
    CLI::Option* resolve =
        info.add_option("--resolve", options.resolve, "Which folder or archive has this path, and what that hides")
            ->type_name("PATH");
    info.add_option("--uses", options.uses, "Which layouts use this label, image, texture or template")
        ->type_name("NAME")
        ->excludes(resolve);
    info.add_flag("--json", options.json, "Print JSON");
    info.add_option("--language", options.layout.language, "For --uses: of a label's text (English)")
        ->type_name("NAME");
    add_data_flag(info, options);
    add_code_page_flag(info, options);
    const CLI::App& check = add_check(app, options);
    const CLI::App& diff = add_diff(app, options);
    const CLI::App& exporting = add_export(app, options);
    const CLI::App& pack = add_pack(app, options);
    const CLI::App& play = add_play(app, options);
    const CLI::App& simulate = add_simulate(app, options);
    const CLI::App& cache = add_cache(app, options);
    const CLI::App& browse = add_browse(app, options);
    const CLI::App& site = add_site(app, options);

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& fault) {
        if (fault.get_exit_code() == 0) { return app.exit(fault); }
        return refuse_usage(fmt::format("{} (see --help)", fault.what()));
    }
    for (const std::string flag : {"--enemy-level", "--players", "--teams"}) {
        if (play.count(flag) > 0 && options.game.mode != GameMode::skirmish) {
            return refuse_usage(flag + " is only for a skirmish");
        }
    }
    std::ranges::fill(std::span(options.game.levels).subspan(2), options.game.levels[1]);
    if (simulate.count("--speed") > 0 && !options.meeting) { return refuse_usage("--speed needs --host or --join"); }
    options.starts_game = play.count("--mode") + play.count("--map") + play.count("--load") > 0;
    if (!simulate.parsed() && play.count("--seed") == 0) { options.game.seed = std::random_device()() % 100'000; }
    if (!app.get_subcommands().empty() && !watch.parsed() && !play.parsed() && !browse.parsed()) {
        os::guard_inputs();
        os::stop_gently();
        for (const std::string& input : options.inputs) { os::note_input(input); }
    }
    const std::map<const CLI::App*, Result<int> (*)(const Options&)> commands{
        {&render, render_command}, {&watch, watch_command},   {&record, record_command},     {&info, info_command},
        {&check, check_command},   {&diff, diff_command},     {&exporting, export_command},  {&pack, pack_command},
        {&cache, cache_command},   {&browse, browse_command}, {&simulate, simulate_command}, {&site, site_command}};
    const auto command = std::ranges::find_if(commands, [](const auto& each) { return each.first->parsed(); });
    const Result<int> status =
        command == commands.end() ? play_command(options, play.parsed()) : command->second(options);
    return status ? *status : conclude(fail(status.error()));
}

// A reader that has stopped reading, as `head` does, has lost nothing.
int flush_output(int status) {
    if ((std::fflush(stdout) == 0 && std::ferror(stdout) == 0) || errno == EPIPE) { return status; }
    return conclude(fail(error_in("standard output", "cannot write: " + std::generic_category().message(errno))));
}

} // namespace
} // namespace craterline

int main(int argc, char** argv) {
    try {
        craterline::os::survive_failed_writes();
        const int status = craterline::flush_output(craterline::run(argc, argv));
        craterline::os::stop_if_asked();
        return status;
    } catch (const std::exception& fault) { // no memory, or standard output is closed
        std::fprintf(stderr, "craterline: %s\n", fault.what());
        return craterline::exit_bad_input;
    }
}
