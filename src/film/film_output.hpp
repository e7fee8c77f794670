#pragma once

#include <filesystem>
#include <memory>

#include "base/error.hpp"
#include "base/image.hpp"

namespace craterline {

// Where the frames of a video go.
class FilmOutput {
public:
    FilmOutput() = default;
    FilmOutput(const FilmOutput&) = delete;
    FilmOutput& operator=(const FilmOutput&) = delete;
    virtual ~FilmOutput() = default;

    // Every picture has one size, and the numbers follow one another.
    virtual Result<void> write(std::int64_t number, ConstImageView picture) = 0;
    virtual Result<void> finish() = 0;
    // That an earlier run has left.
    virtual void warn_of_frames_from(std::int64_t /*number*/, const Warn& /*warn*/) const {}
};

// Whether it is an .mp4, a .webm, a .gif, or a .png with a place for a number.
bool names_film(const std::filesystem::path& path);

// That none of the files that it may replace is an input.
Result<void> check_film_output(const std::filesystem::path& path);

// Fails at once if it will need ffmpeg and there is none.
Result<std::unique_ptr<FilmOutput>> open_film_output(const std::filesystem::path& path, double fps, int threads);

} // namespace craterline
