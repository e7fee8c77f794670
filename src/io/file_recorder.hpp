#pragma once

#include "io/recorder.hpp"

namespace craterline {

// A recording on disk. It takes the place of an older file only once it has something to play.
class FileRecorder {
public:
    static Result<std::unique_ptr<FileRecorder>> create(const std::filesystem::path& path, const Setting& setting) {
        Result<os::NewFile> file = os::NewFile::create(path);
        if (!file) { return fail(file.error()); }
        return std::make_unique<FileRecorder>(std::move(*file), path.string(), setting);
    }
    FileRecorder(os::NewFile file, std::string name, const Setting& setting)
        : file_(std::move(file)), recorder_(std::move(name), setting, [this](Bytes bytes) {
              const Result<void> written = file_.write(bytes);
              return written ? file_.reveal() : written;
          }) {}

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
