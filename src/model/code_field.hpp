#pragma once

#include "model/form.hpp"

// A field that scrolls holds code. Its `lines` are those in view, and its `value` is a line to mark, from 1, or 0.
namespace unmoor {

constexpr size_t max_code_bytes = 8192;

inline bool is_code_field(const Widget& widget) {
    return widget.type == WidgetType::field && widget.scrolls;
}

}  // namespace unmoor
