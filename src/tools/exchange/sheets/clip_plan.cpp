#include "tools/exchange/sheets/clip_plan.hpp"

#include <numeric>

#include <fmt/core.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "tools/exchange/sheets/frame_picker.hpp"

namespace craterline::sheets {
namespace {

constexpr double shortest_ms = 5; // a little over a tenth of a tick, which is the least that a clip can hold
constexpr int longest_order = 4 * most_steps;
constexpr int farthest_anchor = 2048; // texels; farther would not fit an .anim
constexpr std::size_t most_texels = Size{limits::texture_side, limits::texture_side}.area();

// With no count of `passes`, one turn of a loop.
std::vector<std::size_t> playing_order(std::size_t steps, Play play, int passes) {
    std::vector<std::size_t> pass(steps);
    std::iota(pass.begin(), pass.end(), 0);
    if (play == Play::reverse || play == Play::pingpong_reverse) { std::ranges::reverse(pass); }
    const bool turns_back = play == Play::pingpong || play == Play::pingpong_reverse;
    std::vector<std::size_t> order = pass;
    for (int done = 1; done < (passes == 0 && turns_back ? 2 : passes) && std::ssize(order) < longest_order; ++done) {
        if (turns_back) { std::ranges::reverse(pass); }
        order.insert(order.end(), pass.begin() + (turns_back ? 1 : 0), pass.end());
    }
    if (passes == 0 && turns_back && steps > 1) { order.pop_back(); }
    return order;
}

// A clip's steps are all of one length, so a frame is repeated for as long as it lasts.
void time_steps(const Picked& picked, Play play, const TomlValue& ms, ClipPlan& plan) {
    const std::vector<std::size_t> order =
        playing_order(picked.frames[0].size(), play, picked.run != nullptr && !plan.loops ? picked.run->passes : 0);
    const auto ms_of = [&](std::size_t step) { return plan.sheet->frames[picked.frames[0][step]].ms; };
    int common = 0;
    double total = 0;
    for (const std::size_t step : order) {
        common = std::gcd(common, ms_of(step));
        total += ms_of(step);
    }
    const double most_repeats = std::max(64.0, 2.0 * static_cast<double>(order.size()));
    const double unit = std::max({static_cast<double>(common), total / most_repeats, shortest_ms});
    double elapsed = 0;
    for (const std::size_t step : order) {
        std::vector<std::size_t> frames;
        frames.reserve(picked.frames.size());
        for (const std::vector<std::size_t>& direction : picked.frames) { frames.push_back(direction[step]); }
        elapsed += ms_of(step);
        do {
            plan.steps.push_back(frames);
        } while (!ms.present() && std::ssize(plan.steps) < round_to_int(elapsed / unit));
    }
    plan.ms = ms.number(shortest_ms, longest_ms, std::max(total / static_cast<double>(plan.steps.size()), shortest_ms));
    plan.steps.resize(std::min<std::size_t>(plan.steps.size(), longest_order));
}

class Planner {
public:
    Planner(const TomlValue& part, const std::string& owner, int scale, SheetLoader& loader)
        : part_(part), owner_(words_of(owner)), scale_(scale), loader_(loader) {}

    // From its table in `clips`, or else from a tag of its name, or else from nothing.
    std::optional<ClipPlan> plan(ClipName name) {
        const std::string_view key = clip_names[static_cast<std::size_t>(name)];
        const TomlValue clip = part_["clips"][key];
        if (!clip.present() && !part_["sheet"].present()) { return std::nullopt; }
        allow_sheet_keys(clip, {"tag", "first", "steps", "play", "loops"});
        const SpriteSheet* sheet = loader_.open(setting(clip, "sheet"), setting(clip, "cell"));
        if (!sheet) { return std::nullopt; }
        std::vector<const Run*> runs = runs_for(*sheet, clip["tag"].text(key));
        if (runs.empty() && clip["tag"].present()) {
            clip["tag"].refuse("is not the name of a tag, or of any frames, in " + sheet->file);
        }
        if (runs.empty() && name == ClipName::move) { runs = runs_for(*sheet, "walk"); }
        if (runs.empty() && name == ClipName::death) { runs = runs_for(*sheet, "die"); }
        if (runs.empty() && !clip.present()) { return std::nullopt; }
        const bool ends = name == ClipName::death || name == ClipName::collapse || name == ClipName::construction;
        return plan_from(*sheet, runs, clip, !ends);
    }

    // For a table that has no clips.
    std::optional<ClipPlan> plan_whole() {
        const SpriteSheet* sheet = loader_.open(part_["sheet"], part_["cell"]);
        return sheet ? plan_from(*sheet, {}, part_, true) : std::nullopt;
    }

private:
    TomlValue setting(const TomlValue& clip, std::string_view key) const {
        return clip[key].present() ? clip[key] : part_[key];
    }

    std::vector<const Run*> runs_for(const SpriteSheet& sheet, std::string_view tag) const {
        std::vector<const Run*> own = runs_named(sheet, owner_ + ' ' + words_of(tag));
        if (!own.empty()) { return own; }
        // In an atlas that has frames of this name, the others are someone else's.
        const bool is_named =
            std::ranges::any_of(sheet.runs, [&](const Run& run) { return (run.name + ' ').starts_with(owner_ + ' '); });
        return is_named && std::ranges::count(clip_names, tag) != 0 ? own : runs_named(sheet, words_of(tag));
    }

    std::optional<ClipPlan> plan_from(const SpriteSheet& sheet, std::vector<const Run*> runs, const TomlValue& clip,
                                      bool loops) {
        if (runs.empty()) { runs = runs_named(sheet, owner_); }
        if (runs.empty() && !sheet.runs.empty() && !clip["first"].present()) {
            for (const Run& run : sheet.runs) { runs.push_back(&run); }
        }
        const std::vector<int> headings = read_headings(setting(clip, "directions"), setting(clip, "start"),
                                                        setting(clip, "clockwise"), setting(clip, "mirror"));
        const Picked picked = pick_frames(sheet, runs, headings, clip, setting(clip, "order"));
        if (clip.error()) { return std::nullopt; }

        ClipPlan plan;
        plan.sheet = &sheet;
        plan.scale = read_scale(clip["scale"], scale_);
        plan.facings = facings_from(picked.headings);
        plan.loops = clip["loops"].flag(loops && (picked.run == nullptr || picked.run->passes == 0));
        const auto play = static_cast<std::size_t>(picked.run ? picked.run->play : Play::forward);
        time_steps(picked, static_cast<Play>(clip["play"].choice(play_names, play)), setting(clip, "ms"), plan);
        if (const TomlValue anchor = setting(clip, "anchor"); anchor.present()) {
            const std::vector<double> at = anchor.numbers(2, -farthest_anchor, farthest_anchor);
            plan.anchor = {at[0], at[1]};
        }
        add_layers(clip, plan);
        check_size(clip, plan);
        return plan;
    }

    void add_layers(const TomlValue& clip, ClipPlan& plan) {
        // A clip with a sheet of its own has other frames than the table's mask, glow and shadow have.
        const auto beside = [&](std::string_view key) {
            const TomlValue path = clip["sheet"].present() ? clip[key] : setting(clip, key);
            return path.present() ? loader_.open_beside(path, *plan.sheet) : nullptr;
        };
        plan.mask = beside("mask");
        plan.glow = beside("glow");
        if (const TomlValue shadow = setting(clip, "shadow"); shadow.is_list()) {
            const std::vector<double> by = shadow.numbers(2, -256, 256);
            plan.drop_shadow = {round_to_int(by[0]), round_to_int(by[1])};
        } else {
            plan.shadow = beside("shadow");
        }
    }

    void check_size(const TomlValue& clip, const ClipPlan& plan) {
        const int growth = hd_texels_per_pixel / plan.scale;
        std::size_t texels = 0;
        for (const std::vector<std::size_t>& step : plan.steps) {
            for (const Facing facing : plan.facings) {
                loader_.note_use(*plan.sheet, step[facing.drawn]);
                const Size size = plan.sheet->frames[step[facing.drawn]].canvas;
                texels += size.area() * growth * growth;
                if (std::max(size.width, size.height) * growth > limits::art_frame_side) {
                    clip.refuse(fmt::format("has a frame of {}x{}; at scale {} the limit is {} a side", size.width,
                                            size.height, plan.scale, limits::art_frame_side / growth));
                }
            }
        }
        if (texels > most_texels) { clip.refuse(fmt::format("passes the limit of {} texels", most_texels)); }
    }

    const TomlValue& part_;
    std::string owner_;
    int scale_;
    SheetLoader& loader_;
};

} // namespace

int read_scale(const TomlValue& scale, int usual) {
    const int texels = scale.integer(1, hd_texels_per_pixel, usual);
    if (texels == 3) { scale.refuse("must be 1, 2 or 4"); }
    return texels;
}

void allow_sheet_keys(const TomlValue& table, std::initializer_list<std::string_view> others) {
    std::vector<std::string_view> keys{"sheet",  "cell",  "scale", "anchor", "directions", "start", "clockwise",
                                       "mirror", "order", "ms",    "mask",   "glow",       "shadow"};
    keys.insert(keys.end(), others);
    for (const TomlValue& entry : table.entries()) {
        if (std::ranges::count(keys, entry.key()) == 0) {
            entry.refuse(fmt::format("is not known here; the keys are {}", join_text(keys, ", ")));
        }
    }
}

ClipPlans plan_clips(const TomlValue& part, const std::string& owner, int scale, SheetLoader& loader) {
    for (const TomlValue& clip : part["clips"].entries()) {
        if (std::ranges::count(clip_names, clip.key()) == 0) {
            clip.refuse(fmt::format("is not a clip that the engine plays: {}", join_text(clip_names, ", ")));
        }
    }
    Planner planner(part, owner, scale, loader);
    ClipPlans plans;
    for (std::size_t i = 0; i < plans.size(); ++i) { plans[i] = planner.plan(static_cast<ClipName>(i)); }
    std::optional<ClipPlan>& idle = plans[static_cast<std::size_t>(ClipName::idle)];
    if (idle) { return plans; }
    const auto other = std::ranges::find_if(plans, [](const auto& plan) { return plan.has_value(); });
    if (other == plans.end()) {
        idle = planner.plan_whole();
    } else {
        idle = *other;
        idle->steps.resize(1);
    }
    return plans;
}

} // namespace craterline::sheets
