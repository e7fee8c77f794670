#pragma once

#include "draw/vulkan/command_recorder.hpp"

// From the parts of a draw list to quads, with the values that each effect asks for. `size` is the target's.
namespace craterline::gpu {

// `area` is what the recorder is aimed at.
void add_solid(CommandRecorder& recorder, const solid::Scene& scene, ScreenRect area);
void add_ground(CommandRecorder& recorder, const DrawList& list, Size size);
void add_fog(CommandRecorder& recorder, const DrawList& list, Size size);
void add_items(CommandRecorder& recorder, std::span<const DrawItem> items, ConstImageView warp_texture, Size size);
void add_strokes(CommandRecorder& recorder, std::span<const Stroke> strokes, Size size);
void add_picture(CommandRecorder& recorder, ConstImageView picture, Size size);

// Shaders count in words that wrap round, so an address may lie before its buffer.
template <class... Numbers>
std::array<std::uint32_t, 8> words_of(Numbers... numbers) {
    return {static_cast<std::uint32_t>(numbers)...};
}

constexpr Atlas::Key key_of(Serial serial, int piece = 0) { return serial << 16 | static_cast<Atlas::Key>(piece); }

// Gives their address.
inline std::uint32_t stream_pixels(CommandRecorder& recorder, ConstImageView pixels) {
    const CommandRecorder::Room room = recorder.add_to_stream(pixels.size().area());
    copy_pixels(pixels, {room.words.data(), pixels.width, pixels.height, pixels.width});
    return room.address;
}

} // namespace craterline::gpu
