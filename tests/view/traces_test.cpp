#include <fstream>

#include <fmt/core.h>

#include "io/input.hpp"
#include "stage.hpp"

namespace craterline::test {
namespace {

struct Trace {
    std::string folder;
    std::array<Tick, 3> frames;
    std::array<PlayerId, 2> players;
};

std::ostream& operator<<(std::ostream& out, const Trace& trace) { return out << trace.folder; }

class Traces : public Stage, public ::testing::WithParamInterface<Trace> {
protected:
    static std::string in_trace(const std::string& name) {
        return corpus_path(GetParam().folder + "/" + name).string();
    }

    std::string output_of(const std::string& command, const std::string& name) const {
        const std::string path = (folder.path() / name).string();
        if (std::system(fmt::format("{} > '{}'", command, path).c_str()) != 0) {
            throw std::runtime_error("failed: " + command);
        }
        return path;
    }

    // Through the example converter, with the 100 frames before each of the three that have sprites and vision.
    Input open_trace() {
        const auto& [a, b, c] = GetParam().frames;
        const std::string wanted = fmt::format(
            "NR == 1 || $1 % 8 == 0 && ($1 > {0} - 100 && $1 <= {0} || $1 > {1} - 100 && $1 <= {1} || $1 > {2} - 100 "
            "&& $1 <= {2})",
            a, b, c);
        const std::string units =
            output_of(fmt::format("xzcat '{}' | awk -F, '{}'", in_trace("units-minute.csv.xz"), wanted), "units.csv");
        const std::string converter = (source_folder() / "examples/broodwar_trace.py").string();
        return must(
            open_input(output_of(fmt::format("python3 '{}' '{}' '{}'", converter, in_trace(""), units), "game.jsonl"),
                       data(), warn()));
    }

    std::vector<std::vector<int>> rows_at(const std::string& table, Tick frame) const {
        std::ifstream file(
            output_of(fmt::format("xzcat '{}' | grep '^{},' | tr , ' '", in_trace(table), frame), "table.txt"));
        std::vector<std::vector<int>> rows;
        for (std::string line; std::getline(file, line);) {
            std::istringstream fields(line);
            rows.emplace_back(std::istream_iterator<int>(fields), std::istream_iterator<int>());
        }
        return rows;
    }
};

} // namespace

TEST_P(Traces, KeepTheGamesOwnDrawingOrder) {
    SKIP_WITHOUT_CORPUS();
    Input input = open_trace();
    for (const Tick frame : GetParam().frames) {
        std::map<UnitId, int> depth_of;
        for (const std::vector<int>& sprite : rows_at("sprites.csv.xz", frame)) {
            if (sprite[3] != 0 && sprite[8] == 0) { depth_of[sprite[3]] = sprite[9]; }
        }
        must(input.playback->play_to(frame));
        const Snapshot seen = seen_by(input.playback->frame(), {}, frame);
        must(renderer().list(seen, Camera::whole_map(seen.terrain->tiles(), *Zoom::from_factor(0.125))));

        int depth = 0;
        for (const SpriteLayer::Origin& origin : renderer().origins()) {
            if (origin.unit == nullptr || origin.unit->presence != Presence::plain ||
                !depth_of.contains(origin.unit->id)) {
                continue;
            }
            const int next = depth_of.extract(origin.unit->id).mapped();
            EXPECT_GE(next, depth) << origin.unit->type->label << " " << origin.unit->id << " in frame " << frame;
            depth = next;
        }
        EXPECT_GT(seen.units.size(), 300);
        for (const auto& left_out : depth_of) {
            EXPECT_EQ(seen.unit(left_out.first), nullptr) << left_out.first << " was not drawn";
        }
    }
    EXPECT_TRUE(warnings.empty());
}

// The game clears its fog only every 100 frames, and has sight upgrades that the trace does not record.
TEST_P(Traces, HaveFogThatAgreesWithTheGames) {
    SKIP_WITHOUT_CORPUS();
    Input input = open_trace();
    double tiles = 0;
    double both = 0;
    double only_ours = 0;
    double only_theirs = 0;
    for (const Tick frame : GetParam().frames) {
        must(input.playback->play_to(frame));
        for (const std::vector<int>& tile : rows_at("vision.csv.xz", frame)) {
            for (const PlayerId player : GetParam().players) {
                const bool ours = (input.playback->frame().visible[{tile[1], tile[2]}] & mask_of(player)) != 0;
                const bool theirs = (tile[3] >> player & 1) != 0;
                tiles += 1;
                both += ours && theirs ? 1 : 0;
                only_ours += ours && !theirs ? 1 : 0;
                only_theirs += theirs && !ours ? 1 : 0;
            }
        }
    }
    const double agreement = 1 - (only_ours + only_theirs) / tiles;
    fmt::print(
        "fog agrees on {:.2f}% of tiles; {:.2f}% of those we show are shown by the game, and {:.2f}% the other way "
        "round\n",
        100 * agreement, 100 * both / (both + only_ours), 100 * both / (both + only_theirs));
    EXPECT_GT(agreement, 0.95);
    EXPECT_GT(both / (both + only_ours), 0.95);
    EXPECT_GT(both / (both + only_theirs), 0.9);
}

INSTANTIATE_TEST_SUITE_P(BroodWar, Traces,
                         ::testing::Values(Trace{"traces/broodwar", {21344, 21648, 22096}, {1, 3}},
                                           Trace{"traces/broodwar/terran-zerg", {35384, 35768, 36456}, {0, 1}}),
                         [](const auto& trace) { return trace.index == 0 ? "ProtossZerg" : "TerranZerg"; });

} // namespace craterline::test
