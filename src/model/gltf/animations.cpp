#include "model/gltf/animations.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace craterline::models::gltf {
namespace {

// "Armature|Fire Gun" is `fire_gun`.
std::string clip_name_for(std::string_view animation, std::size_t index) {
    std::string name = plain_name(animation.substr(animation.find_last_of('|') + 1)).substr(0, longest_clip_name);
    std::ranges::replace_if(name, [](char c) { return c == ' ' || c == '-'; }, '_');
    return name.empty() ? fmt::format("clip_{}", index) : name;
}

void add_track(Document& document, const tinygltf::Animation& source, const tinygltf::AnimationChannel& channel,
               std::span<const int> joints, const std::string& place, AnimationClip& clip) {
    const std::map<std::string_view, vec4 NodePose::*> properties{
        {"translation", &NodePose::translation}, {"rotation", &NodePose::rotation}, {"scale", &NodePose::scale}};
    const auto property = properties.find(channel.target_path);
    if (property == properties.end()) { return document.warn("only translation, rotation and scale are animated"); }
    if (channel.target_node < 0 || channel.target_node >= std::ssize(joints) || joints[channel.target_node] < 0) {
        return;
    }
    const tinygltf::AnimationSampler& sampler = document.item(source.samplers, channel.sampler, place + ".sampler");
    NodeTrack track{joints[channel.target_node], property->second};
    if (sampler.interpolation == "STEP") { track.curve = NodeTrack::Curve::step; }
    if (sampler.interpolation == "CUBICSPLINE") { track.curve = NodeTrack::Curve::cubic; }
    track.times = document.numbers(sampler.input, 1, 1, place + ".input").values;
    const std::size_t width = track.property == &NodePose::rotation ? 4 : 3;
    const Document::Numbers values = document.numbers(sampler.output, width, width, place + ".output");
    if (track.times.empty() || values.size() != track.times.size() * (track.curve == NodeTrack::Curve::cubic ? 3 : 1)) {
        return document.refuse(place, fmt::format("has {} times for {} values", track.times.size(), values.size()));
    }
    if (!std::ranges::is_sorted(track.times)) { return document.refuse(place, "has times that fall"); }
    for (std::size_t i = 0; i < values.size(); ++i) { track.values.push_back(values[i]); }
    const bool is_first = clip.node_tracks.empty();
    clip.first_second = is_first ? track.times.front() : std::min(clip.first_second, track.times.front());
    clip.last_second = is_first ? track.times.back() : std::max(clip.last_second, track.times.back());
    clip.node_tracks.push_back(std::move(track));
}

AnimationClip clip_from(Document& document, std::size_t index, std::string name, AnimationClip clip,
                        std::span<const int> joints) {
    constexpr float ticks_a_second = 24;
    constexpr float steps_a_second = 12;
    constexpr float most_steps = 48;
    constexpr float longest_step = 1000;
    const tinygltf::Animation& source = document->animations[index];
    for (std::size_t i = 0; i < source.channels.size() && !document.error(); ++i) {
        add_track(document, source, source.channels[i], joints, fmt::format("animations[{}].channels[{}]", index, i),
                  clip);
    }
    clip.name = std::move(name);
    clip.loops = !clip.plays_once();
    const float seconds = clip.last_second - clip.first_second;
    clip.steps = round_to_int(std::clamp(seconds * steps_a_second, clip.loops ? 1.0F : 2.0F, most_steps));
    clip.ticks_per_step = std::clamp(seconds * ticks_a_second / static_cast<float>(clip.steps), 0.5F, longest_step);
    if (clip.is_ending()) { clip.opacity = fading_keys(); }
    return clip;
}

// The animation for each clip.
std::map<std::string, std::size_t> choose_animations(const Document& document, const TomlValue& names) {
    const std::vector<tinygltf::Animation>& all = document->animations;
    std::map<std::string, std::size_t> chosen;
    for (const TomlValue& entry : names.entries()) {
        const auto found = std::ranges::find(all, entry.text(), &tinygltf::Animation::name);
        if (entry.key().empty() || entry.key().size() > longest_clip_name) { entry.refuse("must be a short name"); }
        if (found != all.end()) {
            chosen[entry.key()] = found - all.begin();
            continue;
        }
        std::vector<std::string> known;
        std::ranges::transform(all, std::back_inserter(known), [](const auto& each) { return excerpt(each.name); });
        entry.refuse(fmt::format("must name one of the model's animations: {}",
                                 all.empty() ? "it has none" : join_text(known, ", ")));
    }
    for (std::size_t i = 0; i < all.size(); ++i) { chosen.try_emplace(clip_name_for(all[i].name, i), i); }
    constexpr std::array<std::pair<const char*, const char*>, 7> other_words{{{"walk", "move"},
                                                                              {"run", "move"},
                                                                              {"fly", "move"},
                                                                              {"shoot", "attack"},
                                                                              {"fire", "attack"},
                                                                              {"die", "death"},
                                                                              {"stand", "idle"}}};
    for (const auto& [word, clip] : other_words) {
        if (const auto found = chosen.find(word); found != chosen.end()) { chosen.try_emplace(clip, found->second); }
    }
    // A model's only animation, if the engine would never play it, is how it idles.
    constexpr std::array<std::string_view, 5> played{"move", "attack", "death", "gather", "working"};
    if (chosen.size() == 1 && std::ranges::count(played, chosen.begin()->first) == 0) { chosen.try_emplace("idle", 0); }
    return chosen;
}

} // namespace

std::vector<AnimationClip> read_animations(Document& document, const AnimationClip& still, const TomlValue& names,
                                           std::span<const int> joints) {
    const std::map<std::string, std::size_t> chosen = choose_animations(document, names);
    if (chosen.size() > most_clips) {
        document.refuse("animations", fmt::format("are more than the limit of {}", most_clips));
    }
    std::vector<AnimationClip> clips{still};
    for (const auto& [name, index] : chosen) {
        if (document.error()) { break; }
        (name == still.name ? clips.front() : clips.emplace_back()) = clip_from(document, index, name, still, joints);
    }
    if (std::ranges::none_of(clips, &AnimationClip::is_ending)) {
        const bool turns = still.directions > 1;
        clips.push_back({.name = "death",
                         .steps = ending_steps,
                         .loops = false,
                         .heading = turns ? ending_heading : still.heading,
                         .effect = turns ? ClipEffect::burst : ClipEffect::collapse,
                         .opacity = fading_keys()});
    }
    return clips;
}

} // namespace craterline::models::gltf
