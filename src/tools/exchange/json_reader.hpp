#pragma once

#include <optional>

#include <nlohmann/json.hpp>

#include "base/bytes.hpp"
#include "base/error.hpp"

namespace craterline {

// Allows comments and a byte order mark.
Result<nlohmann::json> parse_json(const File& file);
// The keys of an object at the top of a file that `parse_json` has read, in the file's order, which that does not keep.
std::vector<std::string> json_keys_in_order(const File& file, std::string_view object);

// The base of a reader of one file. The first error sticks, and reads after it give harmless values.
class JsonReader {
public:
    // A value, or null where its key is absent, and the way to it, such as `frames[3].offset`.
    struct Node {
        const nlohmann::json* value;
        std::string path;

        bool is_given() const { return value != nullptr; }
        Node operator[](std::string_view key) const;
    };

protected:
    explicit JsonReader(std::string file) : file_(std::move(file)) {}

    const std::string& file() const { return file_; }
    const std::optional<Error>& error() const { return error_; }
    void refuse(const Node& node, const std::string& cause);
    void expect(bool holds, const Node& node, const std::string& wanted);

    int whole(const Node& node, int least, int most);
    // Empty for what is not text.
    static std::string text(const Node& node);
    std::vector<Node> list(const Node& node, std::size_t least, std::size_t most);

private:
    std::string file_;
    std::optional<Error> error_;
};

} // namespace craterline
