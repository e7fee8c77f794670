#include "film_output.hpp"

#include <fmt/core.h>

#include "base/os.hpp"
#include "base/workers.hpp"
#include "common.hpp"
#include "io/png_file.hpp"

namespace craterline {
namespace fs = std::filesystem;
namespace {

// A file's name around its `%d` or `%05d`.
struct NamePattern {
    std::string before, after;
    int digits = 0;

    static std::optional<NamePattern> in(const std::string& name) {
        const std::size_t start = name.rfind('%');
        const std::size_t end = start == std::string::npos ? start : name.find_first_not_of("0123456789", start + 1);
        if (end == std::string::npos || name[end] != 'd' || end - start > 3) { return std::nullopt; }
        return NamePattern{name.substr(0, start), name.substr(end + 1),
                           std::stoi("0" + name.substr(start + 1, end - start - 1))};
    }
};

// Encoding takes far longer than drawing, so pictures wait until every thread has one.
class PngSequence final : public FilmOutput {
public:
    PngSequence(fs::path folder, NamePattern pattern, int threads)
        : folder_(std::move(folder)), pattern_(std::move(pattern)), workers_(threads) {}

    Result<void> write(std::int64_t number, ConstImageView picture) override {
        Job& job = waiting_.emplace_back(
            Job{folder_ / fmt::format("{}{:0{}}{}", pattern_.before, number, pattern_.digits, pattern_.after),
                Image(picture.size())});
        copy_pixels(picture, job.picture.view());
        return std::ssize(waiting_) < workers_.count() ? Result<void>() : finish();
    }

    Result<void> finish() override {
        std::vector<Job> jobs = std::exchange(waiting_, {});
        workers_.for_each(
            jobs.size(), [&](std::size_t i) { jobs[i].outcome = write_picture(jobs[i].path, jobs[i].picture.view()); });
        const auto failed = std::ranges::find_if(jobs, [](const Job& job) { return !job.outcome; });
        return failed == jobs.end() ? Result<void>() : failed->outcome;
    }

private:
    struct Job {
        fs::path path;
        Image picture;
        Result<void> outcome{};
    };
    fs::path folder_;
    NamePattern pattern_;
    Workers workers_;
    std::vector<Job> waiting_;
};

class Video final : public FilmOutput {
public:
    Video(fs::path path, os::NewFile file, fs::path ffmpeg, double fps)
        : path_(std::move(path)), file_(std::move(file)), ffmpeg_(std::move(ffmpeg)), fps_(fps) {}

    Result<void> write(std::int64_t /*number*/, ConstImageView picture) override {
        if (!encoder_) {
            auto started = os::Process::start(ffmpeg_, arguments(picture.size()));
            if (!started) { return fail(started.error()); }
            encoder_ = std::move(*started);
        }
        const Bytes bytes(reinterpret_cast<const std::uint8_t*>(picture.pixels), picture.size().area() * sizeof(Pixel));
        return encoder_->write(bytes) ? Result<void>() : failure(encoder_->finish());
    }

    Result<void> finish() override {
        const Result<void> encoded = encoder_->finish();
        return encoded ? file_.commit() : failure(encoded);
    }

private:
    Failure failure(const Result<void>& encoded) const {
        return fail(
            error_in(path_.string(), "ffmpeg failed: " + (encoded ? "it stopped early" : encoded.error().cause)));
    }

    std::vector<std::string> arguments(Size size) const {
        std::vector<std::string> words;
        const auto add = [&](std::initializer_list<std::string> more) { words.insert(words.end(), more); };
        add({"-loglevel", "error", "-y", "-f", "rawvideo", "-pixel_format", "bgr0", "-video_size",
             fmt::format("{}x{}", size.width, size.height), "-framerate", fmt::format("{}", fps_), "-i", "pipe:0"});
        // Players need 4:2:0, and that needs even sides. Untagged, they would guess the colours from the size.
        add({"-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709", "-pix_fmt", "yuv420p", "-colorspace",
             "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1"});
        if (lower_extension(path_) == ".mp4") {
            add({"-c:v", "libx264", "-preset", "veryfast", "-crf", "20", "-movflags", "+faststart", "-f", "mp4"});
        } else {
            add({"-c:v", "libvpx-vp9", "-deadline", "realtime", "-cpu-used", "8", "-row-mt", "1", "-crf", "30", "-b:v",
                 "0", "-f", "webm"});
        }
        // The prefix keeps a name with a colon or a leading dash from being taken for anything else.
        add({"file:" + file_.working_path().string()});
        return words;
    }

    fs::path path_;
    os::NewFile file_;
    fs::path ffmpeg_;
    double fps_;
    std::unique_ptr<os::Process> encoder_; // after the file, so that it has stopped before that is removed
};

} // namespace

bool names_film(const fs::path& path) {
    const std::string extension = lower_extension(path);
    return extension == ".mp4" || extension == ".webm" || (extension == ".png" && NamePattern::in(path.filename()));
}

Result<std::unique_ptr<FilmOutput>> open_film_output(const fs::path& path, double fps, int threads) {
    if (lower_extension(path) == ".png") {
        return std::make_unique<PngSequence>(path.parent_path(), *NamePattern::in(path.filename()), threads);
    }
    const std::optional<fs::path> ffmpeg = os::Process::find("ffmpeg");
    if (!ffmpeg) {
        return fail(error_in(path.string(),
                             "a video needs the ffmpeg program, which is not on the PATH; install it, or write PNG "
                             "files with -o frames/%05d.png"));
    }
    Result<os::NewFile> file = os::NewFile::create(path);
    if (!file) { return fail(file.error()); }
    return std::make_unique<Video>(path, std::move(*file), *ffmpeg, fps);
}

} // namespace craterline
