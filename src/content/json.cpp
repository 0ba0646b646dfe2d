#include "content/json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/types.hpp"
#include "content/json_repeats.hpp"

namespace unmoor {
namespace {

/// Makes a value from the parser's events. The library's own builder would keep the last of two equal keys in silence.
class Builder final : public nlohmann::json::json_sax_t {
public:
    /// With `repeats`, a key that comes twice is noted there and not refused.
    Builder(std::string_view source, std::vector<std::string>* repeats) : source_(source), repeats_(repeats) {}

    Result<Json> build() && {
        nlohmann::json::sax_parse(source_, this, nlohmann::json::input_format_t::json, true, true);
        return std::move(outcome_);
    }

    bool null() override { return add({}); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(number_integer_t value) override { return add(static_cast<double>(value)); }
    bool number_unsigned(number_unsigned_t value) override { return add(static_cast<double>(value)); }
    bool number_float(number_float_t value, const string_t& /*written*/) override { return add(value); }
    bool string(string_t& value) override { return add(std::move(value)); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(size_t /*size*/) override { return open(true); }
    bool start_array(size_t /*size*/) override { return open(false); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override {
        if (open_.back().members.contains(name)) {
            if (!repeats_) return refuse(fail("\"{}\" is given twice", name));
            repeats_->push_back(name);
        }
        open_.back().key = std::move(name);
        return true;
    }

    bool parse_error(size_t at, const std::string& /*token*/, const nlohmann::json::exception& error) override {
        const std::string_view message = error.what();
        const std::string_view cause = message.substr(message.find("] ") + 2);
        // Only the library's errors of syntax have a line, and a number that is too large is not one.
        if (dynamic_cast<const nlohmann::json::parse_error*>(&error)) return refuse(fail("not JSON: {}", cause));
        return refuse(fail("not JSON: at line {}: {}", 1 + std::ranges::count(source_.substr(0, at), '\n'), cause));
    }

private:
    struct Container {
        bool is_object = false;
        Json::Array items;
        Json::Object members;
        std::string key;
    };

    bool refuse(Error why) {
        outcome_ = std::move(why);
        return false;
    }

    bool add(Json value) {
        if (open_.empty()) {
            outcome_ = std::move(value);
        } else if (Container& last = open_.back(); last.is_object) {
            last.members.insert_or_assign(std::move(last.key), std::move(value));
        } else {
            last.items.push_back(std::move(value));
        }
        return true;
    }

    bool open(bool is_object) {
        if (open_.size() == Json::max_depth) return refuse(fail("nested more than {} deep", Json::max_depth));
        open_.push_back({is_object});
        return true;
    }

    bool close() {
        Container last = std::move(open_.back());
        open_.pop_back();
        return add(last.is_object ? Json(std::move(last.members)) : Json(std::move(last.items)));
    }

    std::string_view source_;
    std::vector<std::string>* repeats_;
    std::vector<Container> open_;
    Result<Json> outcome_ = Json();
};

nlohmann::json convert(const Json& source) {
    if (const auto* flag = source.as<bool>()) return *flag;
    if (const auto* string = source.as<std::string>()) return *string;
    if (const auto* number = source.as<double>()) {
        if (*number == std::trunc(*number) && std::abs(*number) < 0x1p53) return static_cast<i64>(*number);
        return *number;
    }
    nlohmann::json result;
    if (const auto* items = source.as<Json::Array>()) {
        result = nlohmann::json::array();
        for (const Json& item : *items) result.push_back(convert(item));
    } else if (const auto* members = source.as<Json::Object>()) {
        result = nlohmann::json::object();
        for (const auto& [key, value] : *members) result[key] = convert(value);
    }
    return result;
}

}  // namespace

Result<Json> Json::parse(std::string_view source) {
    return Builder(source, nullptr).build();
}

Result<JsonWithRepeats> parse_json_with_repeats(std::string_view source) {
    std::vector<std::string> repeats;
    UNMOOR_LET(value, Builder(source, &repeats).build());
    return JsonWithRepeats{std::move(value), std::move(repeats)};
}

std::string Json::dump() const {
    return convert(*this).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace unmoor
