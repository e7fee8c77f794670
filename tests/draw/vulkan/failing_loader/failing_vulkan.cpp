// A Vulkan loader whose device is lost for as long as the file `lost` is in the working folder.
#include <filesystem>
#include <string_view>

#include <dlfcn.h>
#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

namespace {

PFN_vkGetDeviceProcAddr real_lookup = nullptr;
PFN_vkQueueSubmit real_submit = nullptr;

VkResult submit(VkQueue queue, std::uint32_t count, const VkSubmitInfo* submissions, VkFence fence) {
    return std::filesystem::exists("lost") ? VK_ERROR_DEVICE_LOST : real_submit(queue, count, submissions, fence);
}

PFN_vkVoidFunction look_up(VkDevice device, const char* name) {
    const PFN_vkVoidFunction real = real_lookup(device, name);
    if (std::string_view(name) == "vkGetDeviceProcAddr") { return reinterpret_cast<PFN_vkVoidFunction>(look_up); }
    if (std::string_view(name) != "vkQueueSubmit") { return real; }
    real_submit = reinterpret_cast<PFN_vkQueueSubmit>(real);
    return reinterpret_cast<PFN_vkVoidFunction>(submit);
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): the name is Vulkan's
extern "C" [[gnu::visibility("default")]] PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance,
                                                                                   const char* name) {
    static const auto real_loader =
        reinterpret_cast<PFN_vkGetInstanceProcAddr>(dlsym(dlopen(REAL_LOADER, RTLD_NOW), "vkGetInstanceProcAddr"));
    if (std::string_view(name) == "vkGetInstanceProcAddr") {
        return reinterpret_cast<PFN_vkVoidFunction>(vkGetInstanceProcAddr);
    }
    const PFN_vkVoidFunction real = real_loader(instance, name);
    if (std::string_view(name) != "vkGetDeviceProcAddr" || real == nullptr) { return real; }
    real_lookup = reinterpret_cast<PFN_vkGetDeviceProcAddr>(real);
    return reinterpret_cast<PFN_vkVoidFunction>(look_up);
}
