#pragma once

#include <map>

#include <tiny_gltf.h>

#include "model/model.hpp"

namespace craterline::models::gltf {

// A parsed file. tinygltf checks hardly an index, so everything is reached through this, whose first error sticks.
class Document {
public:
    Document(const File& file, const std::map<std::string, File>& uris);

    const tinygltf::Model& operator*() const { return model_; }
    const tinygltf::Model* operator->() const { return &model_; }

    // `place` says what names it, as in `nodes[3].mesh`. An empty item stands in for one that there is not.
    template <class Item>
    const Item& item(const std::vector<Item>& list, int index, std::string_view place) {
        static const Item none;
        if (index >= 0 && index < std::ssize(list)) { return list[index]; }
        refuse(place, "names nothing in the file");
        return none;
    }
    // The numbers of an accessor whose elements have from `least` to `most` each; `width` is how many. All are finite.
    struct Numbers {
        std::vector<float> values;
        std::size_t width = 1;

        std::size_t size() const { return values.size() / width; }
        // What it lacks is 0.
        vec4 operator[](std::size_t index) const;
    };
    Numbers numbers(int accessor, std::size_t least, std::size_t most, std::string_view place);
    Bytes bytes_of_view(int view, std::string_view place);

    void refuse(std::string_view place, std::string_view cause);
    void warn(const std::string& cause);
    const std::string& name() const { return name_; }
    const std::optional<Error>& error() const { return error_; }
    const std::vector<std::string>& warnings() const { return warnings_; }

private:
    struct Packing {
        int component_type = 0;
        bool is_normalised = false;
        std::size_t count = 0, width = 1;
    };
    std::vector<float> unpack(int view, std::size_t offset, Packing packing, std::string_view place);
    void check_extensions();

    std::string name_;
    tinygltf::Model model_;
    std::size_t numbers_read_ = 0;
    std::optional<Error> error_;
    std::vector<std::string> warnings_;
};

// From a list of the file's, which may be absent.
vec4 vector_from(const std::vector<double>& list, vec4 fallback);
// In lower case, and without the ".001" that Blender gives a copy.
std::string plain_name(std::string_view name);

} // namespace craterline::models::gltf
