#include "app/messages_command.hpp"

#include <cstdio>

#include "app/message_list.hpp"

namespace unmoor {
namespace {

/// `msginit` and Poedit fill it in.
constexpr std::string_view po_template_header = R"(msgid ""
msgstr ""
"Project-Id-Version: PACKAGE VERSION\n"
"PO-Revision-Date: YEAR-MO-DA HO:MI+ZONE\n"
"Last-Translator: FULL NAME <EMAIL@ADDRESS>\n"
"Language-Team: LANGUAGE <LL@li.org>\n"
"Language: \n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Content-Transfer-Encoding: 8bit\n"
"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\n"
)";

/// Leaves in the list what the catalogue lacks, and adds that to its faults.
Result<> compare_with_catalogue(MessageList& list, const fs::path& file) {
    UNMOOR_LET(source, read_text_file(file));
    const Result<PoFile> catalogue = PoFile::parse(source);
    if (!catalogue) return fail("{}: {}", file.string(), catalogue.error().message);
    for (const std::string& fault : catalogue->faults) list.faults.push_back(text("{}: {}", file.string(), fault));
    const size_t all = list.entries.size();
    std::erase_if(list.entries, [&](const MessageList::Entry& entry) {
        const PoFile::Entry* known = catalogue->find(entry.id.context, entry.id.singular);
        return known && known->plural == entry.id.plural;
    });
    if (!list.entries.empty()) {
        list.faults.push_back(
            text("{}: {} of {} messages have no translation", file.string(), list.entries.size(), all));
    }
    return {};
}

}  // namespace

Result<> run(const MessagesCommand& command) {
    std::error_code error;
    const bool is_mod = fs::exists(command.folder / "mod.json", error);
    if (!is_mod && !fs::is_directory(command.folder / "src", error)) {
        return fail("{}: has no mod.json, and is not the game's source", command.folder.string());
    }
    UNMOOR_LET(list, is_mod ? list_mod_messages(command.folder) : list_game_messages(command.folder));
    if (!command.catalogue.empty()) UNMOOR_TRY(compare_with_catalogue(list, command.catalogue));
    std::string written(command.catalogue.empty() ? po_template_header : "");
    for (const auto& [id, place] : list.entries) written += text("\n#. {}\n{}", printable(place), blank_po_entry(id));
    if (std::fwrite(written.data(), 1, written.size(), stdout) != written.size() || std::fflush(stdout) != 0) {
        return fail("the template cannot be written");
    }
    std::string faults;
    for (const std::string& fault : list.faults) faults += text("{}{}", faults.empty() ? "" : "\n", fault);
    return faults.empty() ? Result<>() : Error{faults};
}

}  // namespace unmoor
