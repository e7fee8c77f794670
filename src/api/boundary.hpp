#pragma once

#include <cstring>
#include <functional>
#include <optional>
#include <stdexcept>

#include <craterline/craterline.h>
#include <fmt/core.h>

#include "base/coordinates.hpp"
#include "base/error.hpp"

// Checks what crosses the C interface. In this layer alone a refusal is thrown, and `guarded` turns it into a status.
namespace craterline::api {

struct Refusal : std::runtime_error {
    Refusal(crl_status code, const std::string& message) : std::runtime_error(message), status(code) {}
    crl_status status;
};

// Gives the status for the exception that is being handled, and keeps its message.
crl_status status_of_exception() noexcept;

template <class Call>
crl_status guarded(Call call) noexcept {
    try {
        call();
        return CRL_OK;
    } catch (...) { return status_of_exception(); }
}

[[noreturn]] inline void refuse(const std::string& message) { throw Refusal(CRL_BAD_ARGUMENT, message); }
[[noreturn]] inline void refuse(const Error& fault) { throw Refusal(CRL_BAD_FILE, fault.message()); }

template <class T>
T must(Result<T> result) {
    if (!result) { refuse(result.error()); }
    if constexpr (!std::is_void_v<T>) { return std::move(*result); }
}

template <class T>
T& given(T* pointer, std::string_view name) {
    if (!pointer) { refuse(fmt::format("{} is null", name)); }
    return *pointer;
}

std::string_view text_of(const char* text, std::string_view name);
// Of 1 to `limits::name_bytes` bytes.
std::string_view name_of(const char* text, std::string_view name);

// NaN is not.
template <class Number>
Number within(Number value, std::type_identity_t<Number> least, std::type_identity_t<Number> most,
              std::string_view name) {
    if (value >= least && value <= most) { return value; }
    refuse(fmt::format("{} is {}; it must be from {} to {}", name, value, least, most));
}

MapPosition position(float x, float y);
// From 0 to 360.
float degrees(float angle, std::string_view name);

// A later release's struct may be larger. A field that is added here must be read only when the size covers it.
void check_size(std::size_t stated, std::size_t known, std::string_view name);

// As the first release had it. What has been added since is 0 by default.
template <class Item>
constexpr std::size_t least_size = sizeof(Item);
template <>
inline constexpr std::size_t least_size<crl_unit> = offsetof(crl_unit, z);
template <>
inline constexpr std::size_t least_size<crl_view> = offsetof(crl_view, fov);

template <class Struct>
Struct& sized(Struct* pointer, std::string_view name) {
    check_size(given(pointer, name).size, least_size<std::remove_const_t<Struct>>, fmt::format("{}.size", name));
    return *pointer;
}

// The caller's items, which need not be aligned.
template <class Item>
class Items {
public:
    Items(const crl_array& array, std::size_t most, std::string_view name) : array_(array), name_(name) {
        if (array.count == 0) { return; }
        within(array.count, 0, most, fmt::format("{}.count", name));
        given(static_cast<char*>(array.items), fmt::format("{}.items", name));
        check_size(array.item_size, least_size<Item>, fmt::format("{}.item_size", name));
        within(array.stride, array.item_size, std::size_t{1} << 24, fmt::format("{}.stride", name));
    }

    std::size_t size() const { return array_.count; }
    void set(std::size_t index, const Item& item) const { std::memcpy(place_of(index), &item, shared_bytes()); }

    // A refusal says which item it is of.
    template <class Read>
    auto read_all(Read read) const {
        std::vector<std::remove_cvref_t<std::invoke_result_t<Read, const Item&>>> all;
        all.reserve(size());
        try {
            for (Item item{}; all.size() < size();) {
                std::memcpy(&item, place_of(all.size()), shared_bytes());
                all.push_back(read(item));
            }
        } catch (const Refusal& refusal) { refuse(fmt::format("{}[{}].{}", name_, all.size(), refusal.what())); }
        return all;
    }

private:
    std::size_t shared_bytes() const { return std::min(sizeof(Item), array_.item_size); }
    char* place_of(std::size_t index) const { return static_cast<char*>(array_.items) + index * array_.stride; }

    crl_array array_;
    std::string_view name_;
};

} // namespace craterline::api
