// What bwapi.hpp and openbw.hpp have in common: the file, and what a bot adds to it. docs/using/bots.md is the manual.
#ifndef CRATERLINE_FEED_WRITER_HPP
#define CRATERLINE_FEED_WRITER_HPP

#include <exception>
#include <fstream>
#include <iostream>
#include <iterator>
#include <map>
#include <utility>
#include <vector>

#include "feed_starcraft.hpp"

namespace craterline {

// No call throws. After a failure nothing more of that game is written, and `error` says why.
class FeedWriter {
public:
    // A file that is there is never replaced: game.jsonl is followed by game-2.jsonl. "-" is standard output.
    explicit FeedWriter(std::string path, int frames_a_line = 8)
        : first_path_(std::move(path)), frames_a_line_(frames_a_line) {}
    FeedWriter(const FeedWriter&) = delete;
    FeedWriter& operator=(const FeedWriter&) = delete;
    ~FeedWriter() { end(); }

    // As with BWAPI's own drawing, a shape lasts one frame. Places are map pixels, and colours 0xRRGGBB.
    void line(int x, int y, int x2, int y2, std::uint32_t rgb = 0xFFFFFF) noexcept {
        draw("line", {x, y, x2, y2}, rgb);
    }
    void box(int x, int y, int x2, int y2, std::uint32_t rgb = 0xFFFFFF) noexcept { draw("box", {x, y, x2, y2}, rgb); }
    void circle(int x, int y, int radius, std::uint32_t rgb = 0xFFFFFF) noexcept {
        draw("circle", {x, y, radius < 0 ? 0 : radius}, rgb);
    }
    void text(int x, int y, std::string_view words, std::uint32_t rgb = 0xFFFFFF) noexcept {
        draw("at", {x, y}, rgb, words);
    }

    // These hold until they are given again, or the game ends. An empty text takes one away.
    void label(std::int64_t unit, std::string_view words) noexcept {
        guard([&] { notes_[unit].label = words; });
    }
    void note(std::int64_t unit, std::string_view name, std::string_view words) noexcept {
        guard([&] { keep(notes_[unit].info, name, words.empty() ? "" : feed_text::in_quotes(words), most_notes); });
    }
    void note(std::int64_t unit, std::string_view name, double value) noexcept {
        guard([&] { keep(notes_[unit].info, name, feed_text::decimal(value), most_notes); });
    }
    void stat(int player, std::string_view name, double value) noexcept {
        guard([&] {
            if (name != "player" && keep(stat_names_, name, "0", most_stats)) {
                keep(stats_[player], name, feed_text::decimal(value), most_stats);
            }
        });
    }

    // Writes the last deaths, and closes the file. The next game does this too, and so does the destructor.
    void end() noexcept {
        guard([&] {
            if (!deaths_.empty()) {
                write_line(feed_text::Object().add_number("tick", frame_).add("deaths", deaths_.json()));
            }
            file_.close();
        });
        out_ = nullptr;
        frame_ = written_ = -1;
        players_ = 0;
        deaths_ = {};
        sent_.clear();
        notes_.clear();
        stats_.clear();
        stat_names_.clear();
        layers_.clear();
    }

    // Of this game's file.
    const std::string& path() const noexcept { return path_; }
    const std::string& error() const noexcept { return error_; }

protected:
    template <class Work>
    void guard(const Work& work) noexcept {
        try {
            work();
        } catch (const std::exception& fault) { fail(fault.what()); } catch (...) {
            fail("an unknown exception");
        }
    }

    // `start` gives a game's header, `look` runs in every frame, and `fill` adds to the lines that are written.
    template <class Start, class Look, class Fill>
    void write_frame(int frame, const Start& start, const Look& look, const Fill& fill) {
        if (frame < frame_) { end(); }
        const int before = std::exchange(frame_, frame);
        if (before < 0 && open()) { write_line(start().add_number("craterline", 1).add_number("tick_ms", 42)); }
        if (out_ != nullptr && frame > before) {
            look();
            if (written_ < 0 || frame - written_ >= frames_a_line_) { write_tick(fill); }
        }
        shapes_.clear();
    }

    // Only once, and only of a unit that the last line had.
    void report_death(std::int64_t id) {
        if (sent_.erase(id) != 0) { deaths_.add_number(static_cast<double>(id)); }
        notes_.erase(id);
    }

    void add_player(feed_text::List& list, int id, std::string_view name, std::uint32_t rgb) {
        feed_text::Object player;
        player.add_number("id", id).add("color", feed_text::color_of(rgb));
        if (!feed_text::cleaned(name, 200).empty()) { player.add("name", feed_text::in_quotes(name)); }
        list.add(player.json());
        players_ |= 1U << static_cast<unsigned>(id);
    }
    bool is_a_player(int id) const { return id >= 0 && id < 32 && (players_ >> static_cast<unsigned>(id) & 1U) != 0; }
    std::uint32_t players() const { return players_; }
    // The shapes are that player's thoughts, which no other sees.
    void draw_for(int player) { artist_ = player; }

    void add_units(feed_text::Object& tick, std::vector<feed_starcraft::UnitFacts> units) {
        std::sort(units.begin(), units.end(), [](const auto& a, const auto& b) { return a.id < b.id; });
        std::map<std::int64_t, int> sent;
        feed_text::List list;
        for (feed_starcraft::UnitFacts& unit : units) {
            const auto was = sent_.find(unit.id);
            if (was != sent_.end() && feed_starcraft::has_lost_its_refinery(was->second, unit.type)) {
                report_death(unit.id);
            }
            if (!is_a_player(unit.owner)) { unit.owner = -1; }
            sent[unit.id] = unit.type;
            list.add(with_notes(unit).json());
        }
        sent_ = std::move(sent);
        tick.add("units", list.json());
    }

    // The tiles of `creep` or `vision` that have changed. `value_at` is given the tile and its last value.
    template <class ValueAt>
    void add_layer(feed_text::Object& tick, const std::string& key, int width, int height, const ValueAt& value_at) {
        std::vector<std::uint32_t>& layer = layers_[key];
        layer.resize(static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
        feed_text::List changes;
        for (int i = 0; i < width * height; ++i) {
            std::uint32_t& kept = layer[static_cast<std::size_t>(i)];
            const std::uint32_t value = value_at(i % width, i / width, kept);
            if (std::exchange(kept, value) == value) { continue; }
            const int row = i / width;
            feed_text::List change;
            change.add_number(i % width).add_number(row);
            changes.add(change.add(key == "vision" ? feed_text::players_in(value) : std::to_string(value)).json());
        }
        tick.add(key, changes.json());
    }

    // The name of a copy beside the feed, so that the two can go to another machine. Empty if there is none.
    std::string copy_of_map(const std::string& original) const {
        std::ifstream from(original, std::ios::binary);
        if (out_ != &file_ || !from) { return {}; }
        const std::string bytes(std::istreambuf_iterator<char>(from), {});
        std::uint64_t hash = 0xCBF29CE484222325; // FNV-1a, so that games on one map share the copy
        for (const char c : bytes) { hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3; }
        const std::size_t dot = original.find_last_of('.');
        const std::string ending = dot != std::string::npos && original.size() - dot == 4 ? original.substr(dot) : "";
        const std::string name =
            "map-" + feed_text::hexadecimal(hash, 16) + (feed_text::cleaned(ending, 4) == ending ? ending : "");
        const std::string copy = path_.substr(0, path_.find_last_of("/\\") + 1) + name;
        const auto is_whole = [&] {
            return std::ifstream(copy, std::ios::binary | std::ios::ate).tellg() ==
                   static_cast<std::streamoff>(bytes.size());
        };
        if (!bytes.empty() && !is_whole()) { std::ofstream(copy, std::ios::binary) << bytes; }
        return !bytes.empty() && is_whole() ? feed_text::in_quotes(name) : "";
    }

private:
    using Entries = std::vector<std::pair<std::string, std::string>>; // both as JSON
    struct Notes {
        std::string label;
        Entries info;
    };
    // A feed's limits, less room for the order.
    static constexpr std::size_t most_notes = 31, most_stats = 64, most_name_bytes = 63, most_shapes = 100000;

    static bool keep(Entries& entries, std::string_view name, const std::string& json, std::size_t most) {
        const std::string key = feed_text::in_quotes(name, most_name_bytes);
        const auto old =
            std::find_if(entries.begin(), entries.end(), [&](const auto& entry) { return entry.first == key; });
        if (old != entries.end() && json.empty()) {
            entries.erase(old);
        } else if (old != entries.end()) {
            old->second = json;
        } else if (!json.empty() && key != "\"\"" && entries.size() < most) {
            entries.emplace_back(key, json);
        } else {
            return false;
        }
        return true;
    }

    feed_text::Object with_notes(const feed_starcraft::UnitFacts& unit) const {
        feed_text::Object object = unit.object();
        feed_text::Object info;
        if (unit.order) { info.add("order", feed_starcraft::order_text(*unit.order)); }
        if (const auto notes = notes_.find(unit.id); notes != notes_.end()) {
            if (!notes->second.label.empty()) { object.add("label", feed_text::in_quotes(notes->second.label)); }
            for (const auto& entry : notes->second.info) { info.add_quoted(entry.first, entry.second); }
        }
        if (!info.empty()) { object.add("info", info.json()); }
        return object;
    }

    void draw(const char* key, std::initializer_list<int> numbers, std::uint32_t rgb,
              std::string_view words = {}) noexcept {
        guard([&] {
            if (shapes_.size() == most_shapes) { return; }
            feed_text::List list;
            for (const int number : numbers) { list.add_number(std::clamp(number, -1000000, 1000000)); }
            feed_text::Object shape;
            shape.add(key, list.json()).add("color", feed_text::color_of(rgb));
            if (numbers.size() == 2) { shape.add("text", feed_text::in_quotes(words, 1000)); }
            shapes_.push_back(std::move(shape));
        });
    }

    void fail(const char* cause) noexcept {
        out_ = nullptr;
        try {
            error_ = path_ + ": " + cause;
        } catch (...) { error_.clear(); }
    }

    bool open() {
        error_.clear();
        path_ = first_path_;
        if (path_ == "-") {
            out_ = &std::cout;
            return true;
        }
        const std::size_t dot = path_.find_last_of("./\\");
        const std::size_t stem = dot != std::string::npos && path_[dot] == '.' ? dot : path_.size();
        for (int number = 2; std::ifstream(path_).is_open(); ++number) {
            path_ = first_path_.substr(0, stem) + '-' + std::to_string(number) + first_path_.substr(stem);
        }
        file_.open(path_, std::ios::binary);
        out_ = &file_;
        if (!file_) { fail("cannot be opened for writing"); }
        return out_ != nullptr;
    }

    // A module is often killed, so each line goes out whole and at once.
    void write_line(const feed_text::Object& object) {
        if (out_ == nullptr) { return; }
        const std::string json = object.json() + '\n';
        if (!out_->write(json.data(), static_cast<std::streamsize>(json.size())).flush()) { fail("cannot be written"); }
    }

    template <class Fill>
    void write_tick(const Fill& fill) {
        feed_text::Object tick;
        fill(tick.add_number("tick", frame_));
        feed_text::List stats;
        for (const auto& own : stats_) {
            feed_text::Object object;
            for (const auto& entry : own.second) { object.add_quoted(entry.first, entry.second); }
            if (is_a_player(own.first)) { stats.add(object.add_number("player", own.first).json()); }
        }
        feed_text::List shapes;
        for (feed_text::Object& shape : shapes_) {
            shapes.add((is_a_player(artist_) ? shape.add_number("player", artist_) : shape).json());
        }
        tick.add("deaths", std::exchange(deaths_, {}).json()).add("shapes", shapes.json()).add("stats", stats.json());
        write_line(tick);
        written_ = frame_;
    }

    std::string first_path_, path_, error_;
    int frames_a_line_;
    std::ofstream file_;
    std::ostream* out_ = nullptr;
    int frame_ = -1, written_ = -1;
    std::uint32_t players_ = 0;
    feed_text::List deaths_;
    std::vector<feed_text::Object> shapes_;
    std::map<std::int64_t, int> sent_; // the types of the last line's units
    std::map<std::int64_t, Notes> notes_;
    std::map<int, Entries> stats_;
    Entries stat_names_;
    std::map<std::string, std::vector<std::uint32_t>> layers_;
    int artist_ = -1;
};

} // namespace craterline

#endif
