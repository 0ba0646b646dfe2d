#include "store/stand_ins.hpp"

#include "base/log.hpp"
#include "base/random.hpp"
#include "content/json.hpp"

namespace unmoor {

std::string stand_in_name(IdKind kind, std::string_view missing) {
    return text("missing:{}_{:016x}", kind == IdKind::state ? "block" : "item", fnv1a(missing));
}

Result<std::shared_ptr<const Content>> with_stand_ins(std::shared_ptr<const Content> content, Database& database) {
    constexpr const char* texture = "tiles #c838c8 #281028";
    Json::Array blocks;
    Json::Array items;
    Json::Array fluids;
    Json::Array creatures;
    UNMOOR_TRY(database.run(
        "SELECT DISTINCT kind, name FROM names ORDER BY kind, name", {}, [&](const Database::Row& row) -> Result<> {
            const std::string_view name = as_text(row.bytes(1));
            if (row.integer(0) == raw(IdKind::state) && !content->parse(name)) {
                blocks.emplace_back(Json::Object{{"name", stand_in_name(IdKind::state, name)},
                                                 {"material", "stone"},
                                                 {"hardness", -1.0},
                                                 {"texture", texture}});
            } else if (row.integer(0) == raw(IdKind::item) && !name.empty() && !content->find_item(name)) {
                items.emplace_back(Json::Object{{"name", stand_in_name(IdKind::item, name)}, {"texture", texture}});
            } else if (row.integer(0) == raw(IdKind::fluid) && !name.empty() && !content->find_fluid(name)) {
                fluids.emplace_back(Json::Object{{"name", std::string(name)},
                                                 {"max_level", 15.0},
                                                 {"ticker", Json::Object{{"can_demote", false}}},
                                                 {"texture", texture}});
            } else if (row.integer(0) == raw(IdKind::entity) && !name.empty() && !content->find_entity_kind(name)) {
                const Json::Object box{{"box", Json::Array{-4.0, 0.0, -4.0, 4.0, 8.0, 4.0}}, {"texture", texture}};
                creatures.emplace_back(Json::Object{
                    {"name", std::string(name)}, {"height", 0.5}, {"speed", 0.0}, {"parts", Json::Array{Json(box)}}});
            } else {
                return {};
            }
            log::warning("{} is not defined here; it is kept as it is, behind a stand-in", name);
            return {};
        }));
    if (blocks.empty() && items.empty() && fluids.empty() && creatures.empty()) return content;
    std::vector<ContentFile> files = content->files();
    const Json::Object all{{"blocks", blocks}, {"items", items}, {"fluids", fluids}, {"creatures", creatures}};
    files.push_back({"stand-ins", Json(all).dump()});
    return Content::load(std::move(files));
}

}  // namespace unmoor
