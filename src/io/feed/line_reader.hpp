#pragma once

#include <optional>
#include <string>

#include "base/platform/os.hpp"
#include "formats/text/unicode_text.hpp"

namespace craterline {

enum class Waiting : std::uint8_t { block, briefly, poll };

// The lines of a file or pipe that are not blank, in UTF-8 and without a byte order mark.
class LineReader {
public:
    struct Line {
        std::string_view text; // valid until the next call
        std::size_t number = 0;
        bool terminated = true;
    };

    explicit LineReader(os::InputStream input) : input_(std::move(input)) {}

    const std::string& name() const { return input_.name(); }
    // None at the end, and when no whole line comes within the wait.
    Result<std::optional<Line>> next(Waiting waiting);
    bool ended() const { return input_ended_ && start_ == buffer_.size(); }

private:
    std::optional<Line> take_buffered();
    Result<void> read_more();

    os::InputStream input_;
    std::optional<Utf16Decoder> utf16_;
    std::string buffer_;
    std::size_t start_ = 0;    // of the next line
    std::size_t searched_ = 0; // no line ends between `start_` and here
    std::size_t lines_ = 0;
    bool input_ended_ = false;
};

} // namespace craterline
