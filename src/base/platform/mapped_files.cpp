#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>

#include <sys/mman.h>

#include "base/platform/descriptors.hpp"

// Reading a page of a mapped file that has since been cut short raises SIGBUS. The handler here puts zeros in its
// place, for these mappings alone: any other fault goes on to whatever handled it before.
namespace craterline::os {
namespace {

// A signal handler can take no lock, so this is a table of fixed size.
struct Mapping {
    std::atomic<std::uintptr_t> start, end;
};
std::array<Mapping, 16'384> mappings;
struct sigaction earlier_action{};
std::size_t page_bytes = 0;

void on_bus_error(int number, siginfo_t* fault, void* context) {
    const auto address = reinterpret_cast<std::uintptr_t>(fault->si_addr);
    const auto holds_it = [&](const Mapping& mapping) { return address >= mapping.start && address < mapping.end; };
    char* const page = static_cast<char*>(fault->si_addr) - address % page_bytes;
    if (fault->si_code == BUS_ADRERR && std::ranges::any_of(mappings, holds_it) &&
        ::mmap(page, page_bytes, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) != MAP_FAILED) {
        return;
    }
    if ((earlier_action.sa_flags & SA_SIGINFO) != 0) { return earlier_action.sa_sigaction(number, fault, context); }
    ::sigaction(number, &earlier_action, nullptr);
    std::raise(number);
}

bool install_handler() {
    page_bytes = static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
    struct sigaction action{};
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    action.sa_sigaction = on_bus_error;
    return ::sigaction(SIGBUS, &action, &earlier_action) == 0;
}

struct Unmapper {
    Mapping* mapping;
    std::size_t bytes;

    void operator()(void* memory) const {
        mapping->end = 0;
        mapping->start = 0;
        ::munmap(memory, bytes);
    }
};

} // namespace

std::shared_ptr<const void> map_guarded(int descriptor, std::size_t bytes) {
    static const bool is_guarded = install_handler();
    void* const memory = is_guarded ? ::mmap(nullptr, bytes, PROT_READ, MAP_PRIVATE, descriptor, 0) : MAP_FAILED;
    if (memory == MAP_FAILED) { return nullptr; }
    const auto start = reinterpret_cast<std::uintptr_t>(memory);
    for (Mapping& mapping : mappings) {
        if (std::uintptr_t free = 0; mapping.start == 0 && mapping.start.compare_exchange_strong(free, start)) {
            mapping.end = start + bytes;
            return std::shared_ptr<void>(memory, Unmapper{&mapping, bytes});
        }
    }
    ::munmap(memory, bytes);
    return nullptr;
}

void release_pages(const File& file) {
    if (const Unmapper* mapped = std::get_deleter<Unmapper>(file.owner)) {
        ::madvise(const_cast<void*>(file.owner.get()), mapped->bytes, MADV_DONTNEED);
    }
}

} // namespace craterline::os
