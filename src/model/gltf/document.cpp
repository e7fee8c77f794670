#include "model/gltf/document.hpp"

#include <charconv>
#include <cstring>

#include <fmt/core.h>

#include "base/text.hpp"
#include "formats/byte_reader.hpp"
#include "formats/text/json_reader.hpp"
#include "formats/text/plain_text.hpp"
#include "model/gltf/read_gltf.hpp"

namespace craterline::models {
namespace {

using Uris = std::map<std::string, File>;

constexpr std::size_t most_numbers = std::size_t{32} << 20;
constexpr float largest_number = 1e9F;

bool is_binary_gltf(const File& file) { return as_text(file.bytes).starts_with("glTF"); }

Result<File> json_of(const File& file) {
    if (!is_binary_gltf(file)) { return plain_text_of(file); }
    ByteReader reader(file);
    reader.take(4, "the signature");
    if (const std::uint32_t version = reader.u32("the version"); version != 2) {
        reader.refuse_at(4, fmt::format("this is glTF {}, and only 2 is read", version));
    }
    if (reader.u32("the length") > file.bytes.size()) { reader.refuse_at(8, "the file is shorter than it says"); }
    const std::size_t length = reader.u32("the JSON's length");
    reader.take(4, "the JSON's type");
    const Bytes text = reader.take(length, "the JSON");
    if (reader.error()) { return fail(*reader.error()); }
    return File{file.name, text, file.owner};
}

std::string percent_decoded(std::string_view uri) {
    std::string plain;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        std::uint8_t byte = 0;
        const char* const digits = uri.data() + at + 1;
        const bool is_coded =
            uri[at] == '%' && at + 2 < uri.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        plain += is_coded ? static_cast<char>(byte) : uri[at];
        at += is_coded ? 2 : 0;
    }
    return plain;
}

bool is_shallow(simdjson::dom::element value, int levels) {
    if (simdjson::dom::array list; value.get(list) == simdjson::SUCCESS) {
        for (const simdjson::dom::element each : list) {
            if (levels == 0 || !is_shallow(each, levels - 1)) { return false; }
        }
    }
    if (simdjson::dom::object object; value.get(object) == simdjson::SUCCESS) {
        for (const simdjson::dom::key_value_pair field : object) {
            if (levels == 0 || !is_shallow(field.value, levels - 1)) { return false; }
        }
    }
    return true;
}

// tinygltf cuts a number down to its type, which in a browser has 32 bits, and would read the wrong bytes.
void check_sizes(const JsonValue& root) {
    for (const char* key : {"accessors", "bufferViews", "buffers"}) {
        const JsonValue list = root[key];
        if (!list.present()) { continue; }
        list.for_each_item([](const JsonValue& each) {
            for (const char* size : {"count", "byteOffset", "byteLength", "byteStride"}) {
                if (each.has(size) && each[size].present()) { each[size].integer(0, UINT32_MAX); }
            }
        });
    }
}

// tinygltf takes a `+` for a space.
const File* file_for(const std::string& path, void* uris) {
    for (const auto& [uri, file] : *static_cast<const Uris*>(uris)) {
        if (std::ranges::equal(uri, path,
                               [](char own, char asked) { return own == asked || (own == '+' && asked == ' '); })) {
            return &file;
        }
    }
    return nullptr;
}

// It reads no file of its own, and images stay packed until a material wants them.
tinygltf::TinyGLTF loader_of(const Uris& uris) {
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks(
        {.FileExists = [](const std::string& path, void* all) { return file_for(path, all) != nullptr; },
         .ExpandFilePath = [](const std::string& path, void*) { return path; },
         .ReadWholeFile =
             [](ByteBuffer* out, std::string*, const std::string& path, void* all) {
                 out->assign(file_for(path, all)->bytes.begin(), file_for(path, all)->bytes.end());
                 return true;
             },
         .user_data = const_cast<Uris*>(&uris)});
    loader.SetImageLoader(
        [](tinygltf::Image* image, int, std::string*, std::string*, int, int, const std::uint8_t* bytes, int size,
           void*) {
            if (image->bufferView < 0) { image->image.assign(bytes, bytes + size); }
            return true;
        },
        nullptr);
    return loader;
}

// These change what is drawn, and are followed.
constexpr std::array<std::string_view, 5> followed_extensions{
    "KHR_materials_emissive_strength", "KHR_materials_pbrSpecularGlossiness", "KHR_materials_unlit",
    "KHR_mesh_quantization", "KHR_texture_transform"};

bool is_followed(std::string_view extension) { return std::ranges::count(followed_extensions, extension) != 0; }

template <class Component>
float component_at(const std::uint8_t* at, bool is_normalised) {
    Component value{};
    std::memcpy(&value, at, sizeof(value));
    const auto number = static_cast<float>(value);
    return is_normalised ? std::max(number / static_cast<float>(std::numeric_limits<Component>::max()), -1.0F) : number;
}

float component_at(const std::uint8_t* at, int type, bool is_normalised) {
    switch (type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE: return component_at<std::int8_t>(at, is_normalised);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return component_at<std::uint8_t>(at, is_normalised);
        case TINYGLTF_COMPONENT_TYPE_SHORT: return component_at<std::int16_t>(at, is_normalised);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return component_at<std::uint16_t>(at, is_normalised);
        case TINYGLTF_COMPONENT_TYPE_FLOAT: return component_at<float>(at, false);
        default: return component_at<std::uint32_t>(at, false);
    }
}

} // namespace

// It also refuses what tinygltf would explain badly, or not survive.
Result<std::set<std::string>> uris_in_gltf(const File& file) {
    constexpr int deepest = 64;
    CRL_TRY(const File text, json_of(file));
    JsonReader reader(file.name, [](const Error&) {});
    const JsonValue root = reader.parse_text(as_text(text.bytes));
    root.expect(root.is_object(), "a JSON object");
    if (root.present() && !is_shallow(root.element(), deepest)) {
        root.refuse(fmt::format("is nested past the limit of {}", deepest));
    }
    const JsonValue version = root["asset"]["version"];
    version.expect(version.text_or_empty().starts_with("2."), "\"2.0\": only that version of glTF is read");
    if (const JsonValue required = root["extensionsRequired"]; required.present()) {
        required.for_each_item([](const JsonValue& extension) {
            if (!is_followed(extension.text())) {
                extension.refuse(
                    fmt::format("is {}, which is not drawn; export the model without it", excerpt(extension.text())));
            }
        });
    }
    check_sizes(root);
    std::set<std::string> uris;
    for (const char* key : {"buffers", "images"}) {
        const JsonValue list = root[key];
        if (!list.present()) { continue; }
        list.for_each_item(
            [&](const JsonValue& each) {
                const std::string uri = each["uri"].text_or_empty();
                if (!uri.empty() && !uri.starts_with("data:")) { uris.insert(percent_decoded(uri)); }
            },
            most_parts);
    }
    if (reader.error()) { return fail(*reader.error()); }
    return uris;
}

namespace gltf {

Document::Document(const File& file, const Uris& uris) : name_(file.name) {
    if (const auto named = uris_in_gltf(file); !named) {
        error_ = named.error();
        return;
    }
    tinygltf::TinyGLTF loader = loader_of(uris);
    std::string fault;
    std::string ignored;
    const File source = is_binary_gltf(file) ? file : *json_of(file);
    const auto size = static_cast<unsigned>(source.bytes.size());
    // tinygltf 2.7 may read a chunk's header further than the file goes.
    ByteBuffer padded(source.bytes.begin(), source.bytes.end());
    padded.resize(size + 8);
    bool is_loaded = false;
    try {
        is_loaded = is_binary_gltf(file)
                        ? loader.LoadBinaryFromMemory(&model_, &fault, &ignored, padded.data(), size)
                        : loader.LoadASCIIFromString(&model_, &fault, &ignored, as_text(padded).data(), size, "");
    } catch (const std::logic_error& thrown) { fault = thrown.what(); }
    fault = printable(fault.substr(0, std::min<std::size_t>(fault.find('\n'), 200)));
    if (!is_loaded) {
        error_ = error_in(name_, "not readable as glTF: " + fault);
    } else if (!fault.empty()) {
        warn("a faulty part is left out: " + fault);
    }
    check_extensions();
}

void Document::check_extensions() {
    for (const std::string& extension : model_.extensionsUsed) {
        if (!is_followed(extension)) { warn(fmt::format("the extension {} is ignored", excerpt(extension))); }
    }
}

void Document::refuse(std::string_view place, std::string_view cause) {
    if (!error_) { error_ = error_in(name_, fmt::format("{} {}", place, cause)); }
}

void Document::warn(const std::string& cause) {
    constexpr std::size_t most_warnings = 20;
    if (warnings_.size() < most_warnings && std::ranges::count(warnings_, cause) == 0) { warnings_.push_back(cause); }
}

Bytes Document::bytes_of_view(int view, std::string_view place) {
    const tinygltf::BufferView& part = item(model_.bufferViews, view, place);
    const std::string own = fmt::format("bufferViews[{}]", view);
    const Bytes whole = item(model_.buffers, part.buffer, own + ".buffer").data;
    if (part.byteOffset > whole.size() || part.byteLength > whole.size() - part.byteOffset) {
        refuse(own, "runs past the end of its buffer");
    }
    return error_ ? Bytes() : whole.subspan(part.byteOffset, part.byteLength);
}

std::vector<float> Document::unpack(int view, std::size_t offset, Packing packing, std::string_view place) {
    const Bytes bytes = bytes_of_view(view, fmt::format("{}.bufferView", place));
    const int size = tinygltf::GetComponentSizeInBytes(packing.component_type);
    if (size < 1 || size > 4) { refuse(place, "has a type of component that glTF does not"); }
    if (error_ || packing.count == 0) { return {}; }
    const std::size_t element = packing.width * size;
    const std::uint64_t stride = std::max(model_.bufferViews[view].byteStride, element);
    if (offset > bytes.size() || (packing.count - 1) * stride + element > bytes.size() - offset) {
        refuse(place, "runs past the end of its buffer view");
        return {};
    }
    std::vector<float> values(packing.count * packing.width);
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] = component_at(&bytes[offset + i / packing.width * stride + i % packing.width * size],
                                 packing.component_type, packing.is_normalised);
    }
    return values;
}

Document::Numbers Document::numbers(int accessor, std::size_t least, std::size_t most, std::string_view place) {
    const tinygltf::Accessor& source = item(model_.accessors, accessor, place);
    const std::string own = fmt::format("accessors[{}]", accessor);
    const auto width = static_cast<std::size_t>(tinygltf::GetNumComponentsInType(source.type));
    if (width < least || width > most) { refuse(own, fmt::format("has the wrong type for {}", place)); }
    numbers_read_ += std::min(source.count, most_numbers) * width;
    if (numbers_read_ >= most_numbers) {
        refuse(own, fmt::format("takes the model past the limit of {} numbers", most_numbers));
    }
    if (error_) { return {}; }

    Packing packing{source.componentType, source.normalized, source.count, width};
    Numbers read{source.bufferView < 0 ? std::vector<float>(source.count * width)
                                       : unpack(source.bufferView, source.byteOffset, packing, own),
                 width};
    if (const auto& sparse = source.sparse; sparse.isSparse) {
        packing.count = std::min<std::size_t>(sparse.count, source.count);
        const std::vector<float> places =
            unpack(sparse.indices.bufferView, sparse.indices.byteOffset,
                   {sparse.indices.componentType, false, packing.count}, own + ".sparse.indices");
        const std::vector<float> values =
            unpack(sparse.values.bufferView, sparse.values.byteOffset, packing, own + ".sparse.values");
        for (std::size_t i = 0; i < places.size() && !error_; ++i) {
            if (places[i] >= 0 && places[i] < static_cast<float>(read.size())) {
                std::copy_n(&values[i * width], width, &read.values[static_cast<std::size_t>(places[i]) * width]);
            } else {
                refuse(own + ".sparse.indices", "names an element that it does not have");
            }
        }
    }
    if (!std::ranges::all_of(read.values, [](float value) { return std::abs(value) <= largest_number; })) {
        refuse(own, "holds a number that is huge, or no number");
    }
    return error_ ? Numbers() : read;
}

vec4 Document::Numbers::operator[](std::size_t index) const {
    vec4 element(0);
    std::copy_n(&values[index * width], std::min<std::size_t>(width, 4), &element.x);
    return element;
}

vec4 vector_from(const std::vector<double>& list, vec4 fallback) {
    for (int i = 0; i < std::min<int>(4, static_cast<int>(list.size())); ++i) {
        fallback[i] = static_cast<float>(std::clamp<double>(list[i], -largest_number, largest_number));
    }
    return fallback;
}

std::string plain_name(std::string_view name) {
    const std::size_t last = name.find_last_not_of("0123456789");
    return folded(last != std::string_view::npos && name[last] == '.' ? name.substr(0, last) : name);
}

} // namespace gltf
} // namespace craterline::models
