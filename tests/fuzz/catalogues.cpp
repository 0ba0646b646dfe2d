#include "base/translator.hpp"
#include "fuzz/targets.hpp"

namespace unmoor::test {
namespace {

constexpr std::string_view fuzzed_catalogue = R"po(msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && !(n/10==1) ? 1 : 2);\n"

#, fuzzy
msgid "Done"
msgstr "Go\x74owe\041"

msgid "{:.1f} of {}"
msgstr "{1} {{z}} {0}"

msgctxt "sentence"
msgid "{:number} lap, {:message}: {}"
msgid_plural "{:number} laps, {:message}: {}"
msgstr[0] "a {} {} {}"
msgstr[1] "b {2} {1}"
msgstr[2] "c"

msgid "Stone"
msgstr "Kamień"
)po";

std::vector<Bytes> catalogue_seeds() {
    const std::string inner = marked({"m", {"", "Stone"}});
    return {bytes_of(fuzzed_catalogue),
            bytes_of(text("{}# 3 laps, Stone: {}\n", fuzzed_catalogue,
                          marked({"m", {"c", "{} a", "{} b {}"}, {"2", inner}}))),
            bytes_of("msgid \"\"\r\nmsgstr \"Content-Type: charset=ISO-8859-1\\n\"\r\nmsgid \"a\"\r\nmsgstr \"\xe4\"")};
}

/// The input is a catalogue, and also text from a server.
bool translate_with_catalogue(ByteSpan input) {
    Result<PoFile> catalogue = PoFile::parse(as_text(input));
    const bool is_read = !!catalogue;
    Translator translator;
    translator.add("m", is_read ? *std::move(catalogue) : *PoFile::parse(fuzzed_catalogue));
    translator.translate(as_text(input), true);
    translator.translate("22 laps, Stone:\nthe end");
    untranslated(as_text(input));
    const double number = 1.5;
    const std::string_view word = "x";
    // A pattern that does not fit its arguments would throw.
    for (const std::string_view translation : split(as_text(input), '"')) {
        if (const auto pattern = as_format_pattern(translation, "{:.1f} of {}", "")) {
            format_erased(*pattern, std::make_format_args(number, word));
        }
    }
    return is_read;
}

}  // namespace

FuzzTarget catalogues_target() {
    return {"catalogues", catalogue_seeds, translate_with_catalogue};
}

}  // namespace unmoor::test
