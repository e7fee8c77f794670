#include <map>
#include <set>

#include <fmt/core.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/text/json_reader.hpp"
#include "formats/text/plain_text.hpp"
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

class SheetReader {
public:
    explicit SheetReader(const File& file) : file_(file), json_(file.name, {}) {}

    Result<SpriteSheet> read() {
        const JsonValue root = json_.parse_file(file_);
        sheet_.file = file_.name;
        const JsonValue meta = root["meta"];
        std::vector<std::string> names;
        // Phaser 3 has a list of pictures, each with its frames.
        const bool has_pages = root["textures"].present() && !root["frames"].present();
        for (const JsonValue& page : has_pages ? root["textures"].items(1, most_pages) : std::vector{root}) {
            std::ranges::move(read_frames(page["frames"]), std::back_inserter(names));
            const JsonValue image = (has_pages ? page : meta)["image"];
            image.expect(!sheet_.picture_paths.emplace_back(image.text_or_empty()).empty(), "the path of the PNG");
        }
        root["textures"].expect(names.size() <= most_frames, fmt::format("of at most {} frames", most_frames));
        const std::vector<JsonValue> tags = optional_list(meta["frameTags"]);
        if (!tags.empty() && !json_.error()) { restore_dropped_frames(timeline_places(names), tags); }
        for (const JsonValue& tag : tags) { read_tag(tag); }
        warn_of_what_is_elsewhere(meta, names);
        if (sheet_.runs.empty()) { sheet_.runs = runs_by_name(names); }
        for (const JsonValue& slice : optional_list(meta["slices"])) {
            if (read_pivots(slice)) { break; }
        }
        if (json_.error()) { return fail(*json_.error()); }
        return std::move(sheet_);
    }

private:
    static constexpr std::size_t most_pages = 64;

    void warn_of_what_is_elsewhere(const JsonValue& meta, const std::vector<std::string>& names) {
        if (!optional_list(meta["related_multi_packs"]).empty()) {
            sheet_.warnings.emplace_back(
                "it is one of a multipack, and the frames of the others are not in it; export "
                "them for Phaser 3, which has one JSON file for all");
        }
        const auto has_own_frames = [&](const JsonValue& layer) {
            const std::string mark = '(' + layer["name"].text_or_empty() + ')';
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
    void restore_dropped_frames(const std::vector<std::size_t>& places, const std::vector<JsonValue>& tags) {
        if (places.empty()) { return; }
        std::size_t count = places.back() + 1;
        for (const JsonValue& tag : tags) {
            const auto first = std::ranges::lower_bound(places, std::size_t(tag["from"].whole(0, most_frames - 1)));
            const std::size_t to = tag["to"].whole(0, most_frames - 1);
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

    std::vector<std::array<Anchor, 3>> read_mesh(const JsonValue& frame) {
        constexpr std::size_t most_corners = 1'000;
        std::vector<Anchor> corners;
        for (const JsonValue& vertex : frame["vertices"].items(3, most_corners)) {
            const std::vector<JsonValue> pair = vertex.items(2, 2);
            if (!json_.error()) { corners.push_back({1.0 * coordinate(pair[0]), 1.0 * coordinate(pair[1])}); }
        }
        std::vector<std::array<Anchor, 3>> mesh;
        for (const JsonValue& triangle : frame["triangles"].items(1, most_corners)) {
            const std::vector<JsonValue> three = triangle.items(3, 3);
            const auto corner = [&](int i) { return corners[three[i].whole(0, static_cast<int>(corners.size()) - 1)]; };
            if (!json_.error()) { mesh.push_back({corner(0), corner(1), corner(2)}); }
        }
        return mesh;
    }

    static std::vector<JsonValue> optional_list(const JsonValue& node) {
        return node.present() ? node.items(0, most_steps * 16) : std::vector<JsonValue>();
    }
    static int coordinate(const JsonValue& node) { return node.whole(-limits::texture_side, limits::texture_side); }
    static TexelPoint point(const JsonValue& node) { return {coordinate(node["x"]), coordinate(node["y"])}; }
    static Size size(const JsonValue& node) {
        return {node["w"].whole(0, limits::art_frame_side), node["h"].whole(0, limits::art_frame_side)};
    }
    static double share(const JsonValue& node) { return node.number(-2, 2); }

    std::vector<std::string> read_frames(const JsonValue& node) {
        std::vector<std::string> names;
        if (!node.is_object()) {
            for (const JsonValue& frame : node.items(1, most_frames)) {
                names.push_back(frame["filename"].text_or_empty());
                read_frame(frame);
            }
            return names;
        }
        std::map<std::string, JsonValue> by_name;
        for (const auto& [name, frame] : node.fields()) { by_name.emplace(names.emplace_back(name), frame); }
        sort_if_counted(names);
        node.expect(names.size() == by_name.size(), "free of repeated names; export it as an array");
        node.expect(!names.empty() && names.size() <= most_frames, fmt::format("from 1 to {} frames", most_frames));
        for (std::size_t i = 0; i < names.size() && !json_.error(); ++i) { read_frame(by_name.at(names[i])); }
        return names;
    }

    void read_frame(const JsonValue& node) {
        const JsonValue rotated = node["rotated"];
        const Size upright = size(node["frame"]);
        SheetFrame frame{.in_sheet = {}, .canvas = upright, .rotated = rotated.present() && rotated.flag()};
        frame.in_sheet =
            TexelRect::at(point(node["frame"]), frame.rotated ? Size{upright.height, upright.width} : upright);
        if (node["sourceSize"].present()) { frame.canvas = size(node["sourceSize"]); }
        if (const JsonValue kept = node["spriteSourceSize"]; kept.present()) {
            // Aseprite's inner padding is part of the frame, and not of what was kept. Some exporters give the
            // untrimmed size here instead.
            const Size inner = size(kept);
            frame.offset = point(kept) - TexelPoint{std::max(upright.width - inner.width, 0) / 2,
                                                    std::max(upright.height - inner.height, 0) / 2};
        }
        if (const JsonValue pivot = node[node["pivot"].present() ? "pivot" : "anchor"]; pivot.present()) {
            frame.pivot = {share(pivot["x"]) * frame.canvas.width, share(pivot["y"]) * frame.canvas.height};
        }
        if (node["duration"].present()) { frame.ms = node["duration"].whole(1, longest_ms); }
        if (node["triangles"].present()) { frame.mesh = read_mesh(node); }
        frame.page = sheet_.picture_paths.size();
        sheet_.frames.push_back(std::move(frame));
    }

    void read_tag(const JsonValue& node) {
        const int last = static_cast<int>(sheet_.frames.size()) - 1;
        const int from = node["from"].whole(0, last);
        const int to = node["to"].whole(from, std::min(last, from + most_steps * 32 - 1));
        node["name"].expect(node["name"].is_text(), "text");
        Run run{words_of(node["name"].text_or_empty()), {}};
        for (int frame = from; frame <= to; ++frame) { run.frames.push_back(frame); }
        if (const JsonValue direction = node["direction"]; direction.present()) {
            const auto found = std::ranges::find(play_names, direction.text_or_empty());
            direction.expect(found != play_names.end(), fmt::format("one of {}", join_text(play_names, ", ")));
            run.play = static_cast<Play>(found - play_names.begin());
        }
        const JsonValue repeat = node["repeat"]; // Aseprite writes the number as text
        const bool is_number = repeat.is_number();
        run.passes = is_number ? repeat.whole(0, UINT16_MAX)
                               : std::clamp(leading_integer(repeat.text_or_empty()).value_or(0), 0, UINT16_MAX);
        sheet_.runs.push_back(std::move(run));
    }

    // Each key of a slice holds from its frame on.
    bool read_pivots(const JsonValue& slice) {
        std::map<std::size_t, TexelPoint> pivots;
        for (const JsonValue& key : optional_list(slice["keys"])) {
            if (!key["pivot"].present()) { continue; }
            pivots[key["frame"].whole(0, most_frames)] = point(key["bounds"]) + point(key["pivot"]);
        }
        for (std::size_t i = 0; !pivots.empty() && i < sheet_.frames.size(); ++i) {
            const auto next = pivots.upper_bound(i);
            const TexelPoint pivot = (next == pivots.begin() ? next : std::prev(next))->second;
            sheet_.frames[i].pivot = {static_cast<double>(pivot.x), static_cast<double>(pivot.y)};
        }
        return !pivots.empty();
    }

    const File& file_;
    JsonReader json_;
    SpriteSheet sheet_;
};

} // namespace

Result<SpriteSheet> parse_sheet_json(const File& file) { return SheetReader(file).read(); }

} // namespace craterline::sheets
