#include <fstream>

#include <dlfcn.h>
#include <fmt/core.h>
#include <unistd.h>

#include "base/platform/library.hpp"
#include "base/platform/os.hpp"

namespace craterline::os {
namespace fs = std::filesystem;

fs::path executable_path() {
    std::error_code ignored;
    return fs::read_symlink("/proc/self/exe", ignored);
}

fs::path library_path() {
    Dl_info found{};
    std::error_code ignored;
    return ::dladdr(reinterpret_cast<void*>(&library_path), &found) != 0 ? fs::canonical(found.dli_fname, ignored)
                                                                         : fs::path();
}

Result<void*> load_function(const std::string& module, const char* name) {
    void* const loaded = ::dlopen(("lib" + module + ".so").c_str(), RTLD_NOW);
    void* const function = loaded ? ::dlsym(loaded, name) : nullptr;
    if (function) { return function; }
    return fail(error_in("craterline", fmt::format("cannot load a module: {}", ::dlerror())));
}

std::string processor_name() {
    std::ifstream info("/proc/cpuinfo");
    for (std::string line; std::getline(info, line);) {
        if (line.starts_with("model name") && line.find(": ") != std::string::npos) {
            return line.substr(line.find(": ") + 2);
        }
    }
    return "unknown processor";
}

bool is_terminal(std::FILE* stream) { return ::isatty(::fileno(stream)) != 0; }

} // namespace craterline::os
