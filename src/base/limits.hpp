#pragma once

#include <cstddef>

// Input past one of these is refused before any work is done for it. docs/reference/limits.md lists them for users.
namespace craterline::limits {

constexpr std::size_t mebibyte = std::size_t{1} << 20;

constexpr int map_side_tiles = 256;
constexpr std::size_t unpacked_map_bytes = 64 * mebibyte;
constexpr std::size_t replay_command_bytes = 16 * mebibyte;
constexpr std::size_t replay_extra_sections = 256;

constexpr std::size_t piped_bytes = 256 * mebibyte; // of anything but a feed

constexpr int players = 32;
constexpr std::size_t feed_line_bytes = 64 * mebibyte;
constexpr std::size_t units = 100'000;
constexpr std::size_t unit_types = 4'096; // beyond those that the data defines
constexpr std::size_t name_bytes = 200;
constexpr std::size_t named_clips = 4'096, clip_name_bytes = 63;
constexpr float height = 1'000, least_scale = 0.0625F, most_scale = 16; // of a unit
constexpr std::size_t images_in_a_sprite = 64;
constexpr int unit_side = 1'024;
constexpr int scar_radius = 256;
constexpr int weight = 1'000'000;
constexpr std::size_t shape_text_bytes = 1'000;
constexpr std::size_t stat_names = 64, info_entries = 32; // in a game; of a unit
constexpr std::size_t key_bytes = 63, note_bytes = 200;   // a name in either; a label, or a text of a unit's info
constexpr double stat = 1e15;
constexpr int sight = 12'000; // past the diagonal of the largest map
constexpr int map_coordinate = 1'000'000;
constexpr double shortest_tick_ms = 0.01, longest_tick_ms = 60'000;
constexpr int last_tick = 2'000'000'000;

constexpr std::size_t recorded_rows = 1'000'000; // of any one list
constexpr std::size_t recorded_types = 65'536;
constexpr int scars_on_a_tile = 4'096; // more than the rule that drops them can leave
constexpr std::size_t recorded_block_bytes = 256 * mebibyte;

constexpr std::size_t page_bytes = 512 * mebibyte; // of the files in one
constexpr int picture_side = 32'768;
constexpr int film_side = 8'192;
constexpr int minimap_side = 4'096;
constexpr int texture_side = 16'384;
constexpr int art_frame_side = 4'096;
constexpr std::size_t grp_texels = 64 * mebibyte; // in all the frames of one file
constexpr std::size_t toml_bytes = 4 * mebibyte;

constexpr std::size_t gui_text_bytes = 16 * mebibyte; // a layout, an INI or a string table
constexpr std::size_t windows = 5'000;                // in one layout
constexpr int window_depth = 10;                      // as in Generals
constexpr int window_coordinate = 100'000;
constexpr int list_columns = 64;
constexpr int font_points = 100; // as in Generals
constexpr std::size_t archive_entries = 1'000'000;
constexpr int layout_side = 8'192; // of its picture

} // namespace craterline::limits
