#include "io/feed/line_reader.hpp"

#include <fmt/core.h>

#include "base/limits.hpp"

namespace craterline {

std::optional<LineReader::Line> LineReader::take_buffered() {
    while (start_ < buffer_.size()) {
        const std::size_t newline = buffer_.find('\n', searched_);
        const bool terminated = newline != std::string::npos;
        searched_ = terminated ? newline + 1 : buffer_.size();
        if (!terminated && !input_ended_) { break; }
        std::string_view text = std::string_view(buffer_).substr(start_, searched_ - start_);
        start_ = searched_;
        if (++lines_ == 1 && text.starts_with(byte_order_mark)) { text.remove_prefix(byte_order_mark.size()); }
        if (text.find_first_not_of(" \t\r\n") != std::string_view::npos) { return Line{text, lines_, terminated}; }
    }
    return std::nullopt;
}

Result<void> LineReader::read_more() {
    constexpr std::size_t block = std::size_t{64} << 10;
    buffer_.erase(0, start_);
    searched_ -= start_;
    start_ = 0;
    if (buffer_.size() > limits::feed_line_bytes) {
        return fail(error_at_line(
            name(), lines_ + 1,
            fmt::format("the line is longer than the limit of {} MiB", limits::feed_line_bytes / limits::mebibyte)));
    }
    const std::size_t kept = buffer_.size();
    buffer_.resize(kept + block);
    const Result<std::size_t> count = input_.read(std::span(buffer_).subspan(kept));
    buffer_.resize(kept + count.value_or(0));
    if (!count) { return fail(count.error()); }
    input_ended_ = *count == 0;
    const bool turns_out_utf16 = !utf16_ && lines_ == 0 && is_utf16(buffer_);
    if (turns_out_utf16) {
        utf16_.emplace(buffer_);
        searched_ = 0;
    }
    if (const std::size_t from = turns_out_utf16 ? 0 : kept; utf16_) {
        buffer_.replace(from, buffer_.size() - from,
                        utf16_->decode(std::string_view(buffer_).substr(from), input_ended_));
    }
    return {};
}

Result<std::optional<LineReader::Line>> LineReader::next(Waiting waiting) {
    for (;;) {
        const std::optional<Line> line = take_buffered();
        if (line || input_ended_ || (waiting != Waiting::block && !input_.ready(waiting == Waiting::poll ? 0 : 250))) {
            return line;
        }
        CRL_TRY(read_more());
    }
}

} // namespace craterline
