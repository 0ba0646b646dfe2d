#include "store/stand_ins.hpp"

#include <set>

#include "base/log.hpp"
#include "base/random.hpp"
#include "content/json.hpp"
#include "store/name_rows.hpp"

namespace unmoor {
namespace {

std::string stand_in_name(IdKind kind, std::string_view missing) {
    return text("missing:{}_{:016x}", kind == IdKind::state ? "block" : "item", fnv1a(missing));
}

}  // namespace

std::optional<u16> find_id_or_stand_in(const Content& content, IdKind kind, std::string_view name) {
    const std::optional<u16> id = find_id(content, kind, name);
    return id ? id : find_id(content, kind, stand_in_name(kind, name));
}

Result<std::shared_ptr<const Content>> with_stand_ins(std::shared_ptr<const Content> content, Database& database) {
    UNMOOR_LET(rows, read_name_rows(database, *content));
    std::set<std::pair<IdKind, std::string>> missing;
    for (const NameRow& row : rows) {
        if (!find_id_or_stand_in(*content, row.kind, row.name)) missing.emplace(row.kind, row.name);
    }
    if (missing.empty()) return content;

    UNMOOR_LET(ground, content->role_block("level_ground"));
    constexpr const char* texture = "tiles #c838c8 #281028";
    Json::Array blocks;
    Json::Array items;
    Json::Array fluids;
    Json::Array creatures;
    for (const auto& [kind, name] : missing) {
        if (kind == IdKind::state) {
            blocks.emplace_back(Json::Object{{"name", stand_in_name(kind, name)},
                                             {"material", (*content)[ground.state].type->material},
                                             {"hardness", -1.0},
                                             {"texture", texture}});
        } else if (kind == IdKind::item) {
            items.emplace_back(Json::Object{{"name", stand_in_name(kind, name)}, {"texture", texture}});
        } else if (kind == IdKind::fluid) {
            fluids.emplace_back(Json::Object{{"name", name},
                                             {"max_level", 15.0},
                                             {"ticker", Json::Object{{"can_demote", false}}},
                                             {"texture", texture}});
        } else {
            const Json::Object box{{"box", Json::Array{-4.0, 0.0, -4.0, 4.0, 8.0, 4.0}}, {"texture", texture}};
            creatures.emplace_back(
                Json::Object{{"name", name}, {"height", 0.5}, {"speed", 0.0}, {"parts", Json::Array{Json(box)}}});
        }
        log::warning("{} is not defined here; it is kept as it is, behind a stand-in", name);
    }
    std::vector<ContentFile> files = content->all_files();
    const Json::Object all{{"blocks", blocks}, {"items", items}, {"fluids", fluids}, {"creatures", creatures}};
    files.push_back({"stand-ins", Json(all).dump()});
    return Content::load(std::move(files));
}

Snapshot with_flow_resumed(Snapshot snapshot, StandInFluids fluids) {
    const auto is_stand_in = [&](u16 id) { return id >= fluids.first && id < fluids.end; };
    for (Snapshot::SectionPart& part : snapshot.sections) {
        if (std::ranges::none_of(part.section->fluids.ids.palette(), is_stand_in)) continue;
        auto section = std::make_shared<Section>(*part.section);
        for (int index = 0; index < Sections::cell_count; ++index) {
            if (!is_stand_in(section->fluids.ids.get(index))) continue;
            section->fluids.ticking.set(CellBox::at(cell_at(part.pos, index)).grown(1).clipped(cells_of(part.pos)));
        }
        part = {part.pos, std::move(section), true};
    }
    return snapshot;
}

}  // namespace unmoor
