#include <nlohmann/json.hpp>

#include "base/platform/new_file.hpp"
#include "cli/common.hpp"
#include "commands.hpp"
#include "game/new_game.hpp"
#include "io/recording/recorder.hpp"
#include "page/address.hpp"
#include "page/carried_files.hpp"

namespace craterline {
namespace {

struct SampleMatch {
    File recording;
    Tick fiercest = 0;
};

// The computer against itself, to the end.
Result<SampleMatch> sample_match(const std::string& map, const std::string& first, const std::string& second,
                                 const FileTree& data) {
    constexpr Tick longest = 15 * 60 * sim::ticks_a_second;
    GameChoice choice;
    choice.map = map;
    choice.factions[0] = first;
    choice.factions[1] = second;
    choice.levels[0] = choice.levels[1] = sim::Level::hard;
    CRL_TRY(const auto match, new_game(choice, data));
    ByteBuffer bytes;
    Recorder recorder(map, match->frame().setting, Recorder::sink_into(bytes));
    std::pair<std::ptrdiff_t, Tick> fiercest;
    while (match->state().tick < longest && match->state().winner == sim::undecided) {
        match->step();
        const Frame& frame = match->frame();
        const auto attackers_of = [&](PlayerId owner) {
            return std::ranges::count_if(frame.units, [&](const Unit& unit) {
                return unit.report.owner == owner && unit.action == Action::attack;
            });
        };
        fiercest = std::max(fiercest, {std::min(attackers_of(0), attackers_of(1)), frame.tick});
        CRL_TRY(recorder.add(frame));
    }
    CRL_TRY(recorder.finish());
    return SampleMatch{File::holding(map, std::move(bytes)), fiercest.second};
}

Result<void> write_site(const std::filesystem::path& folder, const FileTree& built_in) {
    constexpr std::string_view bundle_name = "craterline.bin";
    constexpr Tick lead_in = 3 * sim::ticks_a_second;
    CRL_TRY(page::Files files, page::engine_files(built_in));
    CRL_TRY(page::Files data, page::files_for_site(built_in));
    files.merge(data);

    nlohmann::json samples;
    const auto add = [&](const char* name, const char* about, const page::Opening& opening) {
        samples.push_back({{"name", name}, {"about", about}, {"opening", json_of(opening)}});
    };
    CRL_TRY(const SampleMatch match, sample_match("highlands", "industrial", "organic", built_in));
    files["/samples/highlands.crec"] = match.recording;
    const Tick fight = std::max(match.fiercest - lead_in, 0);
    add("match", "A whole match, with its graphs and each player's fog",
        {.title = "A match", .path = "/samples/highlands.crec", .address = page::address_of({.tick = fight})});
    add("ground", "Its fiercest fight, in first person",
        {.title = "From the ground",
         .path = "/samples/highlands.crec",
         .address = page::address_of({.tick = fight, .first_person = true})});
    const std::string own = page::folder_of_layer(0);
    add("model", "The tank, from four sides and in each of its clips",
        {.title = "A model", .path = own + "/models/tank.toml"});
    add("layout", "The game's options, as a .wnd file", {.title = "A layout", .path = own + "/gui/Window/Options.wnd"});

    CRL_TRY(const ByteBuffer bundle, page::pack_bundle(files, {{"samples", samples}}));
    CRL_TRY(const std::string html, page::site_page(built_in, bundle_name, bundle));
    os::NewFiles site;
    CRL_TRY(site.add(folder / bundle_name, bundle));
    CRL_TRY(site.add(folder / "index.html", bytes_of(html)));
    return site.commit();
}

} // namespace

Result<int> site_command(const Options& options) {
    CRL_TRY(const FileTree built_in, open_data(options));
    return conclude(write_site(options.output, built_in));
}

} // namespace craterline
