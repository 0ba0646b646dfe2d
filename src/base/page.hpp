#pragma once

#include <emscripten/val.h>

#include "base/bytes.hpp"

// The way from the browser's client to its page. Only files named `_web.cpp`, and the folder `web`, include this.
namespace unmoor {

using PageValue = emscripten::val;

/// One of the parts that `web/start.js` gives to the program, such as "display". Call it on the main thread.
inline PageValue page(const char* part) {
    return PageValue::module_property("page")[part];
}

/// A `Uint8Array` over the program's own memory. The page must copy what it keeps.
inline PageValue view_of(ByteSpan bytes) {
    return PageValue(emscripten::typed_memory_view(bytes.size(), bytes.data()));
}

/// Copies a typed array.
template <class Number>
std::vector<Number> numbers_of(const PageValue& array) {
    return emscripten::convertJSArrayToNumberVector<Number>(array);
}

}  // namespace unmoor
