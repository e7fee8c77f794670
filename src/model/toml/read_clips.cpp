#include "model/toml/read_clips.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "model/toml/read_values.hpp"

namespace craterline::models {
namespace {

constexpr std::array<std::string_view, 16> channel_names{
    "x", "y", "z", "rx", "ry", "rz", "scale", "sx", "sy", "sz", "glow", "show", "spin_x", "spin_y", "spin_z", "scroll"};
constexpr std::array<std::string_view, 9> effect_names{"none",  "scaffold", "growth", "warp",    "damage",
                                                       "burst", "splat",    "topple", "collapse"};
constexpr std::array<std::string_view, 9> settings{"steps", "ticks", "loops",   "directions", "heading",
                                                   "make",  "force", "opacity", "like"};

std::vector<float> read_keys(const TomlValue& value, double least, double most) {
    std::vector<float> keys;
    for (const TomlValue& key : value.is_list() ? value.items() : std::vector{value}) {
        keys.push_back(static_cast<float>(key.number(least, most)));
    }
    if (keys.empty()) { value.refuse("needs at least one key"); }
    return keys;
}

void read_tracks(const TomlValue& joint, AnimationClip& clip) {
    for (const TomlValue& entry : joint.entries()) {
        const auto name = std::ranges::find(channel_names, entry.key());
        if (name == channel_names.end()) {
            entry.refuse(fmt::format("is not a channel; they are {}", join_text(channel_names, ", ")));
            return;
        }
        const auto channel = static_cast<Channel>(name - channel_names.begin());
        if (channel >= Channel::spin_x && entry.is_list()) {
            entry.refuse("must be one number: the whole clip's travel");
        }
        const bool factor = channel >= Channel::scale && channel <= Channel::show;
        std::erase_if(clip.tracks,
                      [&](const Track& old) { return old.joint == joint.key() && old.channel == channel; });
        clip.tracks.push_back({joint.key(), channel, factor ? read_keys(entry, 0, 16) : read_keys(entry, -3600, 3600)});
    }
}

void read_settings(const TomlValue& table, AnimationClip& clip) {
    clip.effect = static_cast<ClipEffect>(table["make"].choice(effect_names, 0));
    const bool once = clip.effect != ClipEffect::none && clip.effect != ClipEffect::damage;
    const bool ending = clip.is_ending();
    if (once || ending) {
        clip.steps = ending_steps;
        if (clip.directions > 1) { clip.heading = ending_heading; }
        clip.directions = 1;
    }
    clip.steps = table["steps"].integer(1, 64, clip.steps);
    clip.ticks_per_step = read_number(table["ticks"], 0.25, 240, clip.ticks_per_step);
    clip.loops = table["loops"].flag(!once && !clip.plays_once());
    clip.directions = read_directions(table["directions"], clip.directions);
    clip.heading = read_number(table["heading"], -360, 360, clip.heading);
    clip.force = read_number(table["force"], 0, 4, 1);
    if (ending) { clip.opacity = fading_keys(); }
    if (table["opacity"].present()) { clip.opacity = read_keys(table["opacity"], 0, 1); }
}

void inherit(const TomlValue& like, std::span<const AnimationClip> earlier, AnimationClip& clip) {
    const auto base = std::ranges::find(earlier, like.text(), &AnimationClip::name);
    if (base == earlier.end()) {
        like.refuse("must name an earlier clip");
        return;
    }
    clip.steps = base->steps;
    clip.ticks_per_step = base->ticks_per_step;
    clip.tracks = base->tracks;
}

} // namespace

std::vector<AnimationClip> read_clips(const TomlValue& root, std::span<const Joint> joints) {
    const AnimationClip still{.name = "idle",
                              .directions = read_directions(root["directions"], turning_directions),
                              .heading = read_number(root["heading"], -360, 360, 0)};
    std::vector<AnimationClip> clips;
    for (const TomlValue& table : root["clips"].entries()) {
        AnimationClip clip = still;
        clip.name = table.key();
        if (clips.size() == most_clips) {
            table.refuse(fmt::format("is one more than the limit of {} clips", most_clips));
            break;
        }
        if (clip.name.empty() || clip.name.size() > longest_clip_name ||
            clip.name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos) {
            table.refuse("must be a short name of small letters, digits and _");
        }
        if (table["like"].present()) { inherit(table["like"], clips, clip); }
        read_settings(table, clip);
        for (const TomlValue& entry : table.entries()) {
            if (std::ranges::find(settings, entry.key()) != settings.end()) { continue; }
            if (std::ranges::find(joints, entry.key(), &Joint::name) == joints.end()) {
                entry.refuse(fmt::format("is neither a joint nor one of {}", join_text(settings, ", ")));
            }
            read_tracks(entry, clip);
        }
        clips.push_back(std::move(clip));
    }
    auto idle = std::ranges::find(clips, still.name, &AnimationClip::name);
    if (idle == clips.end()) { idle = clips.insert(idle, still); }
    std::rotate(clips.begin(), idle, idle + 1);
    return clips;
}

} // namespace craterline::models
