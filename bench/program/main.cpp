#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/platform/os.hpp"
#include "base/workers.hpp"
#include "draw/sprites/kernels.hpp"
#include "rows.hpp"

namespace craterline::bench {
namespace {

using Json = nlohmann::ordered_json;

std::string size_text(Size size) { return fmt::format("{}x{}", size.width, size.height); }
std::string_view cache_text(Cache cache) { return cache == Cache::warm ? "warm" : "cold"; }

// Whole numbers print without a fraction.
Json number(double value) { return value == std::floor(value) ? Json(static_cast<std::int64_t>(value)) : Json(value); }

Json json_of(const Row& row) {
    Json json{{"scene", row.scene},
              {"size", size_text(row.size)},
              {"zoom", number(row.zoom)},
              {"cache", cache_text(row.cache)},
              {"threads", row.threads}};
    for (const auto& [name, ms] : row.ms) { json["ms"][name] = ms; }
    for (const auto& [name, count] : row.counts) { json[name] = number(count); }
    if (!row.device.empty()) { json["device"] = row.device; }
    return json;
}

// The first figure is Craterline's, and each other is also given as a multiple of it.
std::string line_of(const Row& row) {
    const std::string picture =
        row.size.area() == 0 ? "" : fmt::format("{:>9} zoom {:<3.2g}", size_text(row.size), row.zoom);
    std::string line = fmt::format("{:10} {:18} {} {} thread{} ", row.scene, picture, cache_text(row.cache),
                                   row.threads, row.threads == 1 ? " " : "s");
    const double ours = row.ms.front().second;
    line += fmt::format(" {} {:.3f} ms", row.ms.front().first, ours);
    for (const auto& [name, ms] : std::span(row.ms).subspan(1)) {
        line += fmt::format(" | {} {:.3f} ({}{:.1f})", name, ms, ms >= ours ? "x" : "/",
                            ms >= ours ? ms / ours : ours / ms);
    }
    for (const auto& [name, count] : row.cache == Cache::warm ? row.counts : Figures()) {
        line += fmt::format(" | {} {}", name, count);
    }
    return row.device.empty() ? line : line + " | " + row.device;
}

// Each with the name that selects it on the command line.
std::vector<std::pair<std::string_view, std::function<void()>>> scenes_to_time(const FileTree& data, bool quick,
                                                                               const Report& report) {
    const auto battle = [&, quick] {
        for (const double zoom : {1.0, 1.5, 2.0, 3.0, 4.0}) {
            time_battle(data, usual_size, *Zoom::from_factor(zoom), 1, report);
        }
        if (quick) { return; }
        time_battle(data, {3840, 2160}, Zoom(), 1, report);
        if (const int cores = Workers().count(); cores > 1) {
            time_battle(data, usual_size, Zoom(), cores, report);
            time_battle(data, {3840, 2160}, Zoom(), cores, report);
        }
    };
    const auto first_person = [&] {
        time_first_person(data, 1, report);
        if (const int cores = Workers().count(); cores > 1) { time_first_person(data, cores, report); }
    };
    const auto gpu = [&] {
        for (const Size size : {usual_size, Size{3840, 2160}}) { time_gpu(data, size, report); }
    };
    const auto scroll = [&] {
        for (const double zoom : {1.0, 4.0}) { time_scroll(data, *Zoom::from_factor(zoom), report); }
    };
    const auto zooms = [&] {
        for (const double zoom : {0.5, 1.5, 4.0}) { time_zoom(data, *Zoom::from_factor(zoom), report); }
    };
    const auto seek = [&] {
        if (const char* feed = std::getenv("CRATERLINE_BENCH_FEED")) { return time_recording(data, feed, report); }
        fmt::print(stderr, "seek: left out, since CRATERLINE_BENCH_FEED names no feed of a long game\n");
    };
    const auto gui = [&] {
        if (const char* game = std::getenv("CRATERLINE_BENCH_GAME")) { return time_gui(data, game, report); }
        fmt::print(stderr, "gui: left out, since CRATERLINE_BENCH_GAME names no Generals folder\n");
    };
    const auto tournament = [&] {
        const char* const seed = std::getenv("CRATERLINE_BENCH_SEED");
        time_tournament(data, seed ? std::stoul(seed) : 1, report);
    };
    if (quick) { return {{"battle", battle}}; }
    return {{"battle", battle},
            {"first", first_person},
            {"gpu", gpu},
            {"minimap", [&] { time_minimap(data, report); }},
            {"scroll", scroll},
            {"zoom", zooms},
            {"waits", [&] { time_commands("waits", report); }},
            {"art", [&] { time_commands("art", report); }},
            {"growth", [&] { time_commands("growth", report); }},
            {"scars", [&] { time_scars(data, report); }},
            {"install", [&] { time_install(data, report); }},
            {"search", [&] { time_search(report); }},
            {"python", [&] { time_python(data, report); }},
            {"observations", [&] { time_for_learners("observations", report); }},
            {"batches", [&] { time_for_learners("batches", report); }},
            {"planes", [&] { time_for_learners("planes", report); }},
            {"seek", seek},
            {"web", [&] { time_web(data, std::getenv("CRATERLINE_BENCH_FEED"), report); }},
            {"gui", gui},
            {"game", [&] { time_game(data, report); }},
            {"tournament", tournament}};
}

int run(const std::vector<std::string_view>& flags) {
    // `frame` and `battle` share their peers, and so are timed together.
    const auto given = [&](std::string_view flag) {
        return std::ranges::count(flags, flag) + (flag == "battle" ? std::ranges::count(flags, "frame") : 0);
    };
    FileTree data;
    must(data.add_folder(os::executable_path().parent_path() / "share/craterline"));
    std::FILE* table = given("--json") != 0 ? stderr : stdout;
    Json results{{"cpu", os::processor_name()}, {"simd", fastest_kernels().name}, {"rows", Json::array()}};
    const Report report = [&](const Row& row) {
        fmt::print(table, "{}\n", line_of(row));
        std::fflush(table);
        results["rows"].push_back(json_of(row));
    };
    const auto scenes = scenes_to_time(data, given("--quick") != 0, report);
    std::ptrdiff_t named = 0;
    std::string usage = "usage: ./run bench [--json] [--quick]";
    for (const auto& [name, time] : scenes) {
        named += given(name);
        usage += fmt::format(" [{}]", name);
    }
    if (given("--json") + given("--quick") + named != std::ssize(flags)) {
        fmt::print(stderr, "{}\n", usage);
        return given("--help") != 0 ? 0 : 2;
    }
    fmt::print(table, "{}, {}; median milliseconds, and how many times longer (x) or shorter (/) the others take\n",
               os::processor_name(), fastest_kernels().name);
    for (const auto& [name, time] : scenes) {
        if (named == 0 || given(name) != 0) { time(); }
    }
    if (given("--json") != 0) { fmt::print("{}\n", results.dump()); }
    return 0;
}

} // namespace
} // namespace craterline::bench

int main(int argc, char** argv) {
    try {
        return craterline::bench::run({argv + 1, argv + argc});
    } catch (const std::exception& fault) {
        std::fprintf(stderr, "the benchmark failed: %s\n", fault.what());
        return 1;
    }
}
