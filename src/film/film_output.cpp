#include "film/film_output.hpp"

#include <cstring>
#include <map>

#include <fmt/core.h>

#include "base/file_endings.hpp"
#include "base/platform/new_file.hpp"
#include "base/platform/os.hpp"
#include "base/workers.hpp"
#include "draw/yuv.hpp"
#include "io/png_file.hpp"

namespace craterline {
namespace fs = std::filesystem;
namespace {

// A file's name around its `%05d`. A `%d` counts only at the end of a word, and `%20d` never: names from the web and
// names such as `50%done` have those by chance.
struct NamePattern {
    std::string before, after;
    int digits = 0;

    static std::optional<NamePattern> in(const std::string& name) {
        const std::size_t start = name.rfind('%');
        const std::size_t end = start == std::string::npos ? start : name.find_first_not_of("0123456789", start + 1);
        if (end == std::string::npos || name[end] != 'd') { return std::nullopt; }
        const std::string width = name.substr(start + 1, end - start - 1);
        const bool is_padded = width.starts_with('0') && width.size() <= 3;
        const bool ends_a_word = std::isalnum(static_cast<unsigned char>(name[end + 1])) == 0;
        if (!is_padded && (width.size() > 1 || !ends_a_word)) { return std::nullopt; }
        return NamePattern{name.substr(0, start), name.substr(end + 1), std::stoi("0" + width)};
    }

    std::string name_of(std::int64_t number) const { return fmt::format("{}{:0{}}{}", before, number, digits, after); }

    // The files of a folder that have such names.
    std::map<std::int64_t, fs::path> files_in(const fs::path& folder) const {
        std::map<std::int64_t, fs::path> files;
        std::error_code error;
        for (fs::directory_iterator entry(folder.empty() ? "." : folder, error), end; entry != end;
             entry.increment(error)) {
            const std::string name = entry->path().filename().string();
            const std::string middle = name.substr(0, name.size() - std::min(after.size(), name.size()));
            const std::int64_t number =
                std::strtoll(middle.c_str() + std::min(before.size(), middle.size()), nullptr, 10);
            if (name == name_of(number)) { files[number] = folder / name; }
        }
        return files;
    }
};

// Encoding takes far longer than drawing, so pictures wait until every thread has one.
class PngSequence final : public FilmOutput {
public:
    PngSequence(fs::path folder, NamePattern pattern, int threads)
        : folder_(std::move(folder)), pattern_(std::move(pattern)), workers_(threads) {}

    Result<void> write(std::int64_t number, ConstImageView picture) override {
        Job& job = waiting_.emplace_back(Job{folder_ / pattern_.name_of(number), Image(picture.size())});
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

    void warn_of_frames_from(std::int64_t number, const Warn& warn) const override {
        const std::map<std::int64_t, fs::path> files = pattern_.files_in(folder_);
        const auto first = files.lower_bound(number);
        if (first == files.end()) { return; }
        warn(error_in(first->second.string(),
                      fmt::format("the game ends before this frame, so it is stale, as are {} after it; a video "
                                  "made of the folder would have them",
                                  std::distance(first, files.end()) - 1)));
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

using Words = std::vector<std::string>;

Words joined(std::initializer_list<Words> parts) {
    // Without -xerror, some versions exit with 0 when the disk fills.
    Words words{"-loglevel", "error", "-xerror", "-y"};
    for (const Words& part : parts) { words.insert(words.end(), part.begin(), part.end()); }
    return words;
}

Words piped_frames(const std::string& format, Size size, double fps) {
    return {"-f",
            "rawvideo",
            "-pixel_format",
            format,
            "-video_size",
            fmt::format("{}x{}", size.width, size.height),
            "-framerate",
            fmt::format("{}", fps),
            "-i",
            "pipe:0"};
}

// The prefix keeps a name with a colon or a leading dash from being taken for anything else.
std::string name_for_ffmpeg(const os::NewFile& file) { return "file:" + file.working_path().string(); }

// A file that ffmpeg makes of the frames.
class Encoded : public FilmOutput {
protected:
    Encoded(fs::path path, os::NewFile file, fs::path ffmpeg, double fps)
        : path_(std::move(path)), file_(std::move(file)), ffmpeg_(std::move(ffmpeg)), fps_(fps) {}

    Result<void> start(Words arguments) {
        CRL_TRY(auto started, os::Process::start(ffmpeg_, std::move(arguments)));
        encoder_ = std::move(started);
        return {};
    }
    Result<void> send(Bytes frame) { return encoder_->write(frame) ? Result<void>() : failure(encoder_->finish()); }
    Result<void> await() {
        const Result<void> encoded = encoder_->finish();
        return encoded ? encoded : failure(encoded);
    }

    fs::path path_;
    os::NewFile file_;
    std::vector<os::NewFile> scratch_; // never committed
    fs::path ffmpeg_;
    double fps_;
    std::unique_ptr<os::Process> encoder_; // after the files, so that it has stopped before they are removed

private:
    Failure failure(const Result<void>& encoded) const {
        return fail(
            error_in(path_.string(), "ffmpeg failed: " + (encoded ? "it stopped early" : encoded.error().cause)));
    }
};

class Video final : public Encoded {
public:
    Video(fs::path path, os::NewFile file, fs::path ffmpeg, double fps)
        : Encoded(std::move(path), std::move(file), std::move(ffmpeg), fps) {}

    Result<void> write(std::int64_t /*number*/, ConstImageView picture) override {
        if (!encoder_) { CRL_TRY(start(arguments(video_size(picture.size())))); }
        convert_to_yuv(picture, planes_);
        return send(planes_);
    }

    Result<void> finish() override {
        CRL_TRY(await());
        return file_.commit();
    }

private:
    Words arguments(Size size) const {
        // Untagged, players would guess the colours from the size. From version 7, ffmpeg takes the tags from the
        // filter and not from the options.
        const Words tags{"-vf",
                         "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1",
                         "-chroma_sample_location",
                         "center",
                         "-pix_fmt",
                         "yuv420p",
                         "-colorspace",
                         "bt709",
                         "-color_primaries",
                         "bt709",
                         "-color_trc",
                         "iec61966-2-1"};
        const Words h264{"-c:v", "libx264",   "-preset",    "veryfast", "-crf",
                         "20",   "-movflags", "+faststart", "-f",       "mp4"};
        const Words vp9{"-c:v", "libvpx-vp9", "-deadline", "realtime", "-cpu-used", "8",  "-row-mt",
                        "1",    "-crf",       "30",        "-b:v",     "0",         "-f", "webm"};
        return joined({piped_frames("yuv420p", size, fps_),
                       tags,
                       lower_extension(path_) == ".mp4" ? h264 : vp9,
                       {name_for_ffmpeg(file_)}});
    }

    ByteBuffer planes_;
};

// Its palette is known only after the last frame. Until then the frames wait on the disk, without loss, since ffmpeg
// would hold them all in memory.
class Gif final : public Encoded {
public:
    Gif(fs::path path, os::NewFile file, fs::path ffmpeg, double fps)
        : Encoded(std::move(path), std::move(file), std::move(ffmpeg), fps) {}

    Result<void> write(std::int64_t /*number*/, ConstImageView picture) override {
        if (!encoder_) { CRL_TRY(start_first_pass(picture.size())); }
        frame_.resize(picture.size().area() * sizeof(Pixel));
        const std::size_t row_bytes = picture.width * sizeof(Pixel);
        for (int y = 0; y < picture.height; ++y) { std::memcpy(&frame_[y * row_bytes], picture.row(y), row_bytes); }
        return send(frame_);
    }

    Result<void> finish() override {
        CRL_TRY(await());
        // An ordered dither stays put from frame to frame, which keeps the file small.
        CRL_TRY(start(
            joined({{"-f", "nut", "-i", name_for_ffmpeg(scratch_[0]), "-f", "nut", "-i", name_for_ffmpeg(scratch_[1])},
                    {"-lavfi", "paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle"},
                    {"-f", "gif", name_for_ffmpeg(file_)}})));
        CRL_TRY(await());
        return file_.commit();
    }

private:
    Result<void> start_first_pass(Size size) {
        for (const char* const use : {".frames", ".palette"}) {
            CRL_TRY(os::NewFile file, os::NewFile::create(path_.string() + use));
            scratch_.push_back(std::move(file));
        }
        return start(joined(
            {piped_frames("bgr0", size, fps_),
             {"-c:v", "libx264rgb", "-qp", "0", "-preset", "ultrafast", "-f", "nut", name_for_ffmpeg(scratch_[0])},
             {"-vf", "palettegen", "-c:v", "rawvideo", "-f", "nut", name_for_ffmpeg(scratch_[1])}}));
    }

    ByteBuffer frame_;
};

} // namespace

bool names_film(const fs::path& path) {
    const std::string extension = lower_extension(path);
    return extension == ".mp4" || extension == ".webm" || extension == ".gif" ||
           (extension == ".png" && NamePattern::in(path.filename()));
}

Result<void> check_film_output(const fs::path& path) {
    if (lower_extension(path) != ".png") { return os::check_output(path); }
    for (const auto& [number, older] : NamePattern::in(path.filename())->files_in(path.parent_path())) {
        CRL_TRY(os::check_output(older));
    }
    return {};
}

Result<std::unique_ptr<FilmOutput>> open_film_output(const fs::path& path, double fps, int threads) {
    if (lower_extension(path) == ".png") {
        return std::make_unique<PngSequence>(path.parent_path(), *NamePattern::in(path.filename()), threads);
    }
    constexpr double most_gif_fps = 50; // browsers play a faster one at 10
    if (lower_extension(path) == ".gif" && fps > most_gif_fps) {
        return fail(error_in(path.string(), fmt::format("a GIF shows at most {} frames a second", most_gif_fps)));
    }
    const std::optional<fs::path> ffmpeg = os::Process::find("ffmpeg");
    if (!ffmpeg) {
        return fail(error_in(path.string(),
                             "a video needs the ffmpeg program, which is not on the PATH; install it, or write PNG "
                             "files with -o frames/%05d.png"));
    }
    CRL_TRY(os::NewFile file, os::NewFile::create(path));
    if (lower_extension(path) == ".gif") { return std::make_unique<Gif>(path, std::move(file), *ffmpeg, fps); }
    return std::make_unique<Video>(path, std::move(file), *ffmpeg, fps);
}

} // namespace craterline
