#include <map>
#include <set>

#include <fmt/format.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/text/plain_text.hpp"
#include "tools/exchange/json_reader.hpp"
#include "tools/exchange/sheets/sprite_sheet.hpp"

namespace craterline::sheets {
namespace {

struct NumberedName {
    std::string stem;
    std::vector<double> numbers;
};

// `walk_3_012.png` is `walk`, with 3 and 12.
NumberedName numbered(std::string_view file_name) {
    NumberedName name{words_of(file_name), {}};
    for (const std::string_view ending : {" png", " ase", " aseprite", " tga", " psd", " gif", " bmp", " svg"}) {
        if (name.stem.ends_with(ending)) { name.stem.resize(name.stem.size() - ending.size()); }
    }
    while (true) {
        const std::size_t digits_at = name.stem.find_last_not_of("0123456789") + 1;
        const bool is_word = digits_at == 0 || name.stem[digits_at - 1] == ' ';
        if (digits_at == name.stem.size() || (!is_word && !name.numbers.empty())) { break; }
        name.numbers.push_back(std::strtod(&name.stem[digits_at], nullptr));
        name.stem.resize(digits_at - (is_word && digits_at > 0 ? 1 : 0));
    }
    std::ranges::reverse(name.numbers);
    return name;
}

// By number, as TexturePacker may list 10 before 2.
std::vector<Run> runs_by_name(const std::vector<std::string>& names) {
    std::map<std::string, std::set<std::pair<std::vector<double>, std::size_t>>> sorted;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const NumberedName name = numbered(names[i]);
        sorted[name.stem].emplace(name.numbers, i);
    }
    std::vector<Run> runs;
    for (const auto& [stem, frames] : sorted) {
        runs.push_back({stem, {}});
        for (const auto& frame : frames) { runs.back().frames.push_back(frame.second); }
    }
    return runs;
}

bool share_a_stem(const std::vector<std::string>& names) {
    const std::string stem = numbered(names.front()).stem;
    return std::ranges::all_of(names, [&](const std::string& name) { return numbered(name).stem == stem; });
}

// Each frame's place on Aseprite's timeline, where names such as `orc 3.aseprite` tell it.
std::vector<std::size_t> timeline_places(const std::vector<std::string>& names) {
    if (names.empty() || !share_a_stem(names)) { return {}; }
    std::vector<std::size_t> places;
    for (const std::string& name : names) {
        const std::vector<double> numbers = numbered(name).numbers;
        if (numbers.empty() || numbers.back() >= most_frames) { return {}; }
        const auto place = static_cast<std::size_t>(numbers.back());
        if (!places.empty() && place <= places.back()) { return {}; }
        places.push_back(place);
    }
    // Its usual names count from 0. Others may count from 1.
    const bool is_usual = names.front().ends_with(".aseprite") || names.front().ends_with(".ase");
    if (!is_usual && places.front() > 0) {
        for (std::size_t& place : places) { --place; }
    }
    return places;
}

// Tags count frames in the order of a hash, which a formatter may have sorted. Names that count them restore it.
void sort_if_counted(std::vector<std::string>& names) {
    std::map<double, std::string> by_number;
    for (const std::string& name : names) {
        const std::vector<double> numbers = numbered(name).numbers;
        if (numbers.empty() || !by_number.emplace(numbers.back(), name).second) { return; }
    }
    if (names.empty() || (by_number.rbegin()->first - by_number.begin()->first >= static_cast<double>(names.size()) &&
                          !share_a_stem(names))) {
        return;
    }
    std::ranges::transform(by_number, names.begin(), [](const auto& entry) { return entry.second; });
}

class SheetReader : JsonReader {
public:
    explicit SheetReader(const File& source) : JsonReader(source.name), source_(source) {}

    Result<SpriteSheet> read(const Node& root) {
        sheet_.file = file();
        const Node meta = root["meta"];
        std::vector<std::string> names;
        // Phaser 3 has a list of pictures, each with its frames.
        const bool has_pages = root["textures"].is_given() && !root["frames"].is_given();
        for (const Node& page : has_pages ? list(root["textures"], 1, most_pages) : std::vector{root}) {
            std::ranges::move(read_frames(page["frames"]), std::back_inserter(names));
            const Node image = (has_pages ? page : meta)["image"];
            expect(!sheet_.picture_paths.emplace_back(text(image)).empty(), image, "the path of the PNG");
        }
        expect(names.size() <= most_frames, root["textures"], fmt::format("of at most {} frames", most_frames));
        const std::vector<Node> tags = optional_list(meta["frameTags"]);
        if (!tags.empty() && !error()) { restore_dropped_frames(timeline_places(names), tags); }
        for (const Node& tag : tags) { read_tag(tag); }
        warn_of_what_is_elsewhere(meta, names);
        if (sheet_.runs.empty()) { sheet_.runs = runs_by_name(names); }
        for (const Node& slice : optional_list(meta["slices"])) {
            if (read_pivots(slice)) { break; }
        }
        if (error()) { return fail(*error()); }
        return std::move(sheet_);
    }

private:
    static constexpr std::size_t most_pages = 64;

    void warn_of_what_is_elsewhere(const Node& meta, const std::vector<std::string>& names) {
        if (!optional_list(meta["related_multi_packs"]).empty()) {
            sheet_.warnings.emplace_back(
                "it is one of a multipack, and the frames of the others are not in it; export "
                "them for Phaser 3, which has one JSON file for all");
        }
        const auto has_own_frames = [&](const Node& layer) {
            const std::string mark = '(' + text(layer["name"]) + ')';
            return std::ranges::any_of(names,
                                       [&](const std::string& name) { return name.find(mark) != std::string::npos; });
        };
        if (std::ranges::count_if(optional_list(meta["layers"]), has_own_frames) > 1) {
            sheet_.warnings.emplace_back(
                "its layers are split, and are not laid over one another; export it without "
                "--split-layers");
        }
    }

    // Aseprite can leave out empty frames, and its tags still count them. Each comes back as long as the one before.
    void restore_dropped_frames(const std::vector<std::size_t>& places, const std::vector<Node>& tags) {
        if (places.empty()) { return; }
        std::size_t count = places.back() + 1;
        for (const Node& tag : tags) {
            const auto first = std::ranges::lower_bound(places, std::size_t(whole(tag["from"], 0, most_frames - 1)));
            const std::size_t to = whole(tag["to"], 0, most_frames - 1);
            if (first == places.end() || *first > to) { return; } // so the names count something else
            count = std::max(count, to + 1);
        }
        const std::vector<SheetFrame> kept = std::exchange(sheet_.frames, {});
        for (std::size_t place = 0, next = 0; place < count; ++place) {
            const bool is_kept = next < kept.size() && places[next] == place;
            SheetFrame& frame = sheet_.frames.emplace_back(kept[is_kept ? next++ : std::max<std::size_t>(next, 1) - 1]);
            if (!is_kept) { frame.in_sheet = {}; }
        }
    }

    std::vector<std::array<Anchor, 3>> read_mesh(const Node& frame) {
        constexpr std::size_t most_corners = 1'000;
        std::vector<Anchor> corners;
        for (const Node& vertex : list(frame["vertices"], 3, most_corners)) {
            const std::vector<Node> pair = list(vertex, 2, 2);
            if (!error()) { corners.push_back({1.0 * coordinate(pair[0]), 1.0 * coordinate(pair[1])}); }
        }
        std::vector<std::array<Anchor, 3>> mesh;
        for (const Node& triangle : list(frame["triangles"], 1, most_corners)) {
            const std::vector<Node> three = list(triangle, 3, 3);
            const auto corner = [&](int i) {
                return corners[whole(three[i], 0, static_cast<int>(corners.size()) - 1)];
            };
            if (!error()) { mesh.push_back({corner(0), corner(1), corner(2)}); }
        }
        return mesh;
    }

    std::vector<Node> optional_list(const Node& node) {
        return node.is_given() ? list(node, 0, most_steps * 16) : std::vector<Node>();
    }
    int coordinate(const Node& node) { return whole(node, -limits::texture_side, limits::texture_side); }
    TexelPoint point(const Node& node) { return {coordinate(node["x"]), coordinate(node["y"])}; }
    Size size(const Node& node) {
        return {whole(node["w"], 0, limits::art_frame_side), whole(node["h"], 0, limits::art_frame_side)};
    }
    double share(const Node& node) {
        const bool fits = node.is_given() && node.value->is_number() && std::abs(node.value->get<double>()) <= 2;
        expect(fits, node, "a number from -2 to 2");
        return fits ? node.value->get<double>() : 0;
    }

    std::vector<std::string> read_frames(const Node& node) {
        std::vector<std::string> names;
        if (!node.is_given() || !node.value->is_object()) {
            for (const Node& frame : list(node, 1, most_frames)) {
                names.push_back(text(frame["filename"]));
                read_frame(frame);
            }
            return names;
        }
        names = json_keys_in_order(source_, "frames");
        sort_if_counted(names);
        expect(names.size() == node.value->size(), node, "free of repeated names; export it as an array");
        expect(!names.empty() && names.size() <= most_frames, node, fmt::format("from 1 to {} frames", most_frames));
        for (std::size_t i = 0; i < names.size() && !error(); ++i) { read_frame(node[names[i]]); }
        return names;
    }

    void read_frame(const Node& node) {
        const Node rotated = node["rotated"];
        expect(!rotated.is_given() || rotated.value->is_boolean(), rotated, "true or false");
        const Size upright = size(node["frame"]);
        SheetFrame frame{.in_sheet = {}, .canvas = upright, .rotated = rotated.is_given() && *rotated.value == true};
        frame.in_sheet =
            TexelRect::at(point(node["frame"]), frame.rotated ? Size{upright.height, upright.width} : upright);
        if (node["sourceSize"].is_given()) { frame.canvas = size(node["sourceSize"]); }
        if (const Node kept = node["spriteSourceSize"]; kept.is_given()) {
            // Aseprite's inner padding is part of the frame, and not of what was kept. Some exporters give the
            // untrimmed size here instead.
            const Size inner = size(kept);
            frame.offset = point(kept) - TexelPoint{std::max(upright.width - inner.width, 0) / 2,
                                                    std::max(upright.height - inner.height, 0) / 2};
        }
        if (const Node pivot = node[node["pivot"].is_given() ? "pivot" : "anchor"]; pivot.is_given()) {
            frame.pivot = {share(pivot["x"]) * frame.canvas.width, share(pivot["y"]) * frame.canvas.height};
        }
        if (node["duration"].is_given()) { frame.ms = whole(node["duration"], 1, longest_ms); }
        if (node["triangles"].is_given()) { frame.mesh = read_mesh(node); }
        frame.page = sheet_.picture_paths.size();
        sheet_.frames.push_back(std::move(frame));
    }

    void read_tag(const Node& node) {
        const int last = static_cast<int>(sheet_.frames.size()) - 1;
        const int from = whole(node["from"], 0, last);
        const int to = whole(node["to"], from, std::min(last, from + most_steps * 32 - 1));
        expect(node["name"].is_given() && node["name"].value->is_string(), node["name"], "text");
        Run run{words_of(text(node["name"])), {}};
        for (int frame = from; frame <= to; ++frame) { run.frames.push_back(frame); }
        if (const Node direction = node["direction"]; direction.is_given()) {
            const auto* const found = std::ranges::find(play_names, text(direction));
            expect(found != play_names.end(), direction, fmt::format("one of {}", fmt::join(play_names, ", ")));
            run.play = static_cast<Play>(found - play_names.begin());
        }
        const Node repeat = node["repeat"]; // Aseprite writes the number as text
        const bool is_number = repeat.is_given() && repeat.value->is_number();
        run.passes = is_number ? whole(repeat, 0, UINT16_MAX)
                               : std::clamp(generals::leading_integer(text(repeat)).value_or(0), 0, UINT16_MAX);
        sheet_.runs.push_back(std::move(run));
    }

    // Each key of a slice holds from its frame on.
    bool read_pivots(const Node& slice) {
        std::map<std::size_t, TexelPoint> pivots;
        for (const Node& key : optional_list(slice["keys"])) {
            if (!key["pivot"].is_given()) { continue; }
            pivots[whole(key["frame"], 0, most_frames)] = point(key["bounds"]) + point(key["pivot"]);
        }
        for (std::size_t i = 0; !pivots.empty() && i < sheet_.frames.size(); ++i) {
            const auto next = pivots.upper_bound(i);
            const TexelPoint pivot = (next == pivots.begin() ? next : std::prev(next))->second;
            sheet_.frames[i].pivot = {static_cast<double>(pivot.x), static_cast<double>(pivot.y)};
        }
        return !pivots.empty();
    }

    const File& source_;
    SpriteSheet sheet_;
};

} // namespace

Result<SpriteSheet> parse_sheet_json(const File& file) {
    CRL_TRY(const nlohmann::json root, parse_json(file));
    return SheetReader(file).read({&root, ""});
}

} // namespace craterline::sheets
