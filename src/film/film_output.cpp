#include "film/film_output.hpp"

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

class Video final : public FilmOutput {
public:
    Video(fs::path path, os::NewFile file, fs::path ffmpeg, double fps)
        : path_(std::move(path)), file_(std::move(file)), ffmpeg_(std::move(ffmpeg)), fps_(fps) {}

    Result<void> write(std::int64_t /*number*/, ConstImageView picture) override {
        if (!encoder_) {
            CRL_TRY(auto started, os::Process::start(ffmpeg_, arguments(video_size(picture.size()))));
            encoder_ = std::move(started);
        }
        convert_to_yuv(picture, planes_);
        return encoder_->write(planes_) ? Result<void>() : failure(encoder_->finish());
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
        // Without -xerror, some versions exit with 0 when the disk fills.
        add({"-loglevel", "error", "-xerror", "-y", "-f", "rawvideo", "-pixel_format", "yuv420p", "-video_size",
             fmt::format("{}x{}", size.width, size.height), "-framerate", fmt::format("{}", fps_), "-i", "pipe:0"});
        // Untagged, players would guess the colours from the size. From version 7, ffmpeg takes the tags from the
        // filter and not from the options.
        add({"-vf", "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1",
             "-chroma_sample_location", "center"});
        add({"-pix_fmt", "yuv420p", "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1"});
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
    ByteBuffer planes_;
    std::unique_ptr<os::Process> encoder_; // after the file, so that it has stopped before that is removed
};

} // namespace

bool names_film(const fs::path& path) {
    const std::string extension = lower_extension(path);
    return extension == ".mp4" || extension == ".webm" || (extension == ".png" && NamePattern::in(path.filename()));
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
    const std::optional<fs::path> ffmpeg = os::Process::find("ffmpeg");
    if (!ffmpeg) {
        return fail(error_in(path.string(),
                             "a video needs the ffmpeg program, which is not on the PATH; install it, or write PNG "
                             "files with -o frames/%05d.png"));
    }
    CRL_TRY(os::NewFile file, os::NewFile::create(path));
    return std::make_unique<Video>(path, std::move(file), *ffmpeg, fps);
}

} // namespace craterline
