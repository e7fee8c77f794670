#include "io/feed/feed.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "io/feed/feed_header.hpp"
#include "io/feed/feed_tick.hpp"
#include "io/live_game.hpp"
#include "io/maps/map_ground.hpp"
#include "io/type_table.hpp"
#include "scene/tick_merge.hpp"

namespace craterline {
namespace {

// An object that never closes, or the zeros that a power cut leaves. Any other bad line is whole, and an error.
bool is_cut_off(std::string_view line) {
    line = trimmed(line.substr(0, line.find_last_not_of('\0') + 1));
    int depth = 0;
    bool in_string = false;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const char c = line[i];
        i += in_string && c == '\\' ? 1 : 0;
        in_string = in_string != (c == '"');
        if (!in_string) { depth += static_cast<int>(c == '{') - static_cast<int>(c == '}'); }
        if (depth <= 0) { return false; }
    }
    return true;
}

class FeedSource final : public TickSource {
public:
    FeedSource(os::InputStream stream, const Warn& warn)
        : lines_(std::move(stream)), json_(lines_.name(), warn), warn_(warn) {}

    // Also gives the header's line number.
    Result<std::pair<FeedHeader, std::size_t>> read_header() {
        CRL_TRY(const auto line, lines_.next(Waiting::block));
        if (!line) {
            return fail(error_at_line(lines_.name(), 1, "there is nothing in it; a feed starts with a header line"));
        }
        if (line->text.starts_with('[')) {
            return fail(
                error_at_line(lines_.name(), line->number,
                              "this is a JSON list; a feed has one object on each line, and nothing around them"));
        }
        const JsonValue value = json_.parse_line(line->text, line->number);
        FeedHeader header = value.present() ? read_feed_header(value) : FeedHeader();
        if (!value.present() && !line->terminated && line->text.starts_with('{') &&
            line->text.find('\r') == std::string_view::npos) {
            return fail(error_at_line(lines_.name(), line->number, "the header is cut off, or is not JSON"));
        }
        if (json_.error()) { return fail(*json_.error()); }
        return std::pair(std::move(header), line->number);
    }

    void use(Setting setting) { setting_ = std::move(setting); }

    Result<std::optional<TickReport>> next(Waiting waiting) override {
        std::optional<TickReport> report = std::exchange(ahead_, std::nullopt);
        // A bad line is reported only once the good ones before it have been handed out.
        while (!fault_) {
            Result<std::optional<TickReport>> line = read_tick(waiting);
            if (!line) {
                fault_ = line.error();
            } else if (!*line) {
                return report;
            } else if (!report) {
                report = std::move(*line);
            } else if ((*line)->tick == report->tick) {
                merge(*report, **line);
            } else {
                ahead_ = std::move(*line);
                return report;
            }
        }
        if (report) { return report; }
        return fail(*fault_);
    }

    bool ended() const override { return !ahead_ && !fault_ && lines_.ended(); }

private:
    Result<std::optional<TickReport>> read_tick(Waiting waiting) {
        CRL_TRY(const auto line, lines_.next(waiting));
        if (!line) { return std::nullopt; }
        const JsonValue value = json_.parse_line(line->text, line->number);
        if (!value.present() && !line->terminated && os::is_asked_to_stop()) { return std::nullopt; }
        if (!value.present() && !line->terminated && is_cut_off(line->text)) {
            warn_(error_at_line(lines_.name(), line->number, "the last line is cut off; the feed plays up to it"));
            return std::nullopt;
        }
        TickReport report = value.present() ? read_feed_tick(value, setting_) : TickReport();
        if (report.tick < last_tick_) {
            json_.refuse(fmt::format("tick {} comes after tick {}; ticks must rise", report.tick, last_tick_));
        }
        if (json_.error()) { return fail(*json_.error()); }
        last_tick_ = report.tick;
        return report;
    }

    LineReader lines_;
    JsonReader json_;
    Warn warn_;
    Setting setting_;
    Tick last_tick_ = 0;
    std::optional<TickReport> ahead_;
    std::optional<Error> fault_;
};

Result<MapGround> load_named_map(std::string written, const std::filesystem::path& folder, const FileTree& data) {
    std::ranges::replace(written, '\\', '/'); // as a bot on Windows writes it
    std::error_code ignored;
    const bool in_data = !std::filesystem::exists(folder / written, ignored) && data.contains(written);
    CRL_TRY(const File file, in_data ? data.read(written) : os::read_file(folder / written));
    return load_map_ground(file, std::filesystem::path(file.name).parent_path(), data);
}

} // namespace

Result<Input> open_feed(os::InputStream stream, const std::filesystem::path& folder, const FileTree& data,
                        const Warn& warn) {
    const std::string name = stream.name();
    auto source = std::make_unique<FeedSource>(std::move(stream), warn);
    CRL_TRY(auto first_line, source->read_header());
    FeedHeader& header = first_line.first;

    std::vector<TilePoint> creep;
    if (!header.terrain) {
        Result<MapGround> map = load_named_map(header.map_path, folder, data);
        if (!map) {
            return fail(error_at_line(name, first_line.second, "the map cannot be used: " + map.error().message()));
        }
        std::ranges::for_each(map->warnings, warn);
        header.terrain = std::move(map->terrain);
        creep = std::move(map->creep);
    }
    CRL_TRY(auto types, load_unit_types(data));
    const Setting setting{std::make_shared<Terrain>(std::move(*header.terrain)), types, std::move(header.players),
                          header.tick_ms};
    source->use(setting);
    return Input{name, InputKind::feed, std::make_unique<LiveGame>(setting, std::move(source), creep)};
}

} // namespace craterline
