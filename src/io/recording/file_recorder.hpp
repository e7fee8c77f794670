#pragma once

#include "base/file_endings.hpp"
#include "base/platform/new_file.hpp"
#include "io/recording/recorder.hpp"

namespace craterline {

// A recording on disk. It takes the place of an older file only once it has something to play.
class FileRecorder {
public:
    static Result<void> check_name(const std::filesystem::path& path) {
        return check_ending(path, ".crec", "a recording");
    }
    static Result<std::unique_ptr<FileRecorder>> create(const std::filesystem::path& path, const Setting& setting) {
        CRL_TRY(check_name(path));
        CRL_TRY(os::NewFile file, os::NewFile::create(path, os::NewFile::Use::as_it_grows));
        return std::make_unique<FileRecorder>(std::move(file), path.string(), setting);
    }
    FileRecorder(os::NewFile file, std::string name, const Setting& setting)
        : file_(std::move(file)), recorder_(std::move(name), setting, [this](Bytes bytes) {
              const Result<void> written = file_.write(bytes);
              return written ? file_.reveal() : written;
          }) {}

    os::NewFile& file() { return file_; }
    Recorder& recorder() { return recorder_; }
    Result<void> finish() {
        const Result<void> finished = recorder_.finish();
        return finished ? file_.commit() : finished;
    }

private:
    os::NewFile file_;
    Recorder recorder_;
};

} // namespace craterline
