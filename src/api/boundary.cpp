#include "api/boundary.hpp"

#include <simdjson.h>

#include "base/limits.hpp"

namespace craterline::api {
namespace {

// Not a string, which could itself fail to allocate.
thread_local std::array<char, 1024> last_error{};

crl_status failed(crl_status status, std::string_view message) {
    last_error[message.copy(last_error.data(), last_error.size() - 1)] = 0;
    return status;
}

} // namespace

crl_status status_of_exception() noexcept {
    try {
        throw;
    } catch (const Refusal& refusal) { return failed(refusal.status, refusal.what()); } catch (const std::bad_alloc&) {
        return failed(CRL_OUT_OF_MEMORY, "out of memory");
    } catch (const std::exception& fault) { return failed(CRL_INTERNAL, fault.what()); } catch (...) {
        return failed(CRL_INTERNAL, "an unknown exception");
    }
}

std::string_view text_of(const char* text, std::string_view name) {
    const std::string_view whole = &given(text, name);
    if (!simdjson::validate_utf8(whole)) { refuse(fmt::format("{} is not UTF-8", name)); }
    return whole;
}

std::string_view name_of(const char* text, std::string_view name) {
    const std::string_view whole = text_of(text, name);
    if (whole.empty() || whole.size() > limits::name_bytes) {
        refuse(fmt::format("{} must have 1 to {} bytes", name, limits::name_bytes));
    }
    return whole;
}

void check_size(std::size_t stated, std::size_t known, Name name) {
    constexpr std::size_t largest_ever = 1024;
    if (stated < known || stated > largest_ever) {
        refuse(fmt::format("{} is {}; set it to the sizeof the struct, which is {}", name.text(), stated, known));
    }
}

} // namespace craterline::api

const char* crl_error() { return craterline::api::last_error.data(); }

const char* crl_version() { return CRATERLINE_VERSION; }
