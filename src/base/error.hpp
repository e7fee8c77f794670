#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include <tl/expected.hpp>

namespace craterline {

// What is wrong with an input or an output. Only our own bugs assert.
struct Error {
    enum class Place : unsigned char { none, byte, line };

    std::string file;
    std::string cause;
    Place place = Place::none;
    std::size_t position = 0; // bytes count from 0, lines from 1

    // One line: `creep.grp: byte 20: cause`, `game.jsonl:3: cause` or `out.png: cause`.
    std::string message() const;
    std::string location() const;
};

template <class T>
struct [[nodiscard]] Result : tl::expected<T, Error> {
    using tl::expected<T, Error>::expected;
};
using Failure = tl::unexpected<Error>;

Error error_in(std::string_view file, std::string cause);
Error error_at_byte(std::string_view file, std::size_t offset, std::string cause);
Error error_at_line(std::string_view file, std::size_t line, std::string cause);

inline Failure fail(Error error) { return Failure(std::move(error)); }

// Receives what is wrong but does not stop the work.
using Warn = std::function<void(const Error&)>;

// Writes control characters as `\x1b`, so that text from a file cannot steer a terminal or break a line.
std::string printable(std::string_view text);

} // namespace craterline
