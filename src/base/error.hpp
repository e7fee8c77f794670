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

    // The `Result` of `next(value)`, or else this error.
    template <class Next>
    std::invoke_result_t<Next, std::add_lvalue_reference_t<const T>> and_then(Next next) const {
        if (this->has_value()) { return next(**this); }
        return tl::unexpected<Error>(this->error());
    }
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

// Returns the error of a `Result` from the calling function, or else goes on. It is more than one statement.
//     CRL_TRY(const Header header, read_header(bytes));
//     CRL_TRY(file.commit());
#define CRL_TRY(first, ...) CRL_TRY_##__VA_OPT__(VALUE)(CRL_JOIN(tried_, __COUNTER__), first __VA_OPT__(, ) __VA_ARGS__)

// NOLINTBEGIN(bugprone-macro-parentheses): a declaration cannot be put in them
#define CRL_TRY_(result, expression) \
    if (auto result = (expression); !result) return ::craterline::fail(std::move(result.error()))
#define CRL_TRY_VALUE(result, declaration, expression)                     \
    auto result = (expression);                                            \
    if (!result) { return ::craterline::fail(std::move(result.error())); } \
    declaration = std::move(*result)
// NOLINTEND(bugprone-macro-parentheses)
#define CRL_JOIN(a, b) CRL_JOIN_EXPANDED(a, b)
#define CRL_JOIN_EXPANDED(a, b) a##b
