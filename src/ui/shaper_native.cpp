#include "ui/shaper.hpp"

#include <fribidi.h>
#include <ft2build.h>
#include <hb.h>
#include FT_FREETYPE_H

#include <unordered_map>

#include "base/graphemes.hpp"
#include "base/unicode.hpp"
#include "base/user_files.hpp"

namespace unmoor {

template <auto Free>
struct FreedBy {
    void operator()(auto* object) const { Free(object); }
};

struct Typeface {
    fs::path file;
    std::unique_ptr<FT_FaceRec_, FreedBy<FT_Done_Face>> outlines;
    /// Null until it has been used.
    std::unique_ptr<hb_font_t, FreedBy<hb_font_destroy>> tables;
};

namespace {

constexpr size_t max_faces = 400;
/// HarfBuzz works in these parts of a pixel.
constexpr int shaping_units = 64;

/// Characters that are shaped together.
struct TextRun {
    size_t begin = 0;
    size_t end = 0;
    /// Odd for right to left.
    int level = 0;
    u32 face = 0;
    hb_script_t script = HB_SCRIPT_COMMON;
};

/// A line as code points.
struct LineToShape {
    std::vector<u32> codes;
    /// For each code point, the number of its grapheme.
    std::vector<size_t> grapheme_of;
};

/// Lists the installed upright fonts of the usual weight, with the sans-serif ones last.
std::vector<fs::path> fallback_fonts() {
    const auto is_named = [](const fs::path& font, const char* part) {
        return font.filename().string().find(part) != std::string::npos;
    };
    std::vector<fs::path> fonts = installed_fonts();
    std::erase_if(fonts, [&](const fs::path& font) {
        return std::ranges::any_of(std::array{"Bold", "Italic", "Oblique", "Light", "Thin", "Black", "Condensed"},
                                   [&](const char* style) { return is_named(font, style); });
    });
    std::ranges::stable_partition(fonts, [&](const fs::path& font) { return is_named(font, "Sans"); });
    fonts.resize(std::min(fonts.size(), max_faces));
    std::ranges::reverse(fonts);
    return fonts;
}

int whole_pixels(int units) {
    return static_cast<int>(std::lround(static_cast<double>(units) / shaping_units));
}

/// The embedding level of each character, by Unicode's bidirectional algorithm.
std::vector<FriBidiLevel> bidi_levels(const std::vector<u32>& codes, bool& is_right_to_left) {
    const auto count = static_cast<FriBidiStrIndex>(codes.size());
    std::vector<FriBidiCharType> types(codes.size());
    std::vector<FriBidiBracketType> brackets(codes.size());
    std::vector<FriBidiLevel> levels(codes.size());
    fribidi_get_bidi_types(codes.data(), count, types.data());
    fribidi_get_bracket_types(codes.data(), count, types.data(), brackets.data());
    FriBidiParType direction = FRIBIDI_PAR_ON;
    if (fribidi_get_par_embedding_levels_ex(types.data(), brackets.data(), count, &direction, levels.data()) == 0) {
        std::ranges::fill(levels, 0);
    }
    is_right_to_left = direction == FRIBIDI_PAR_RTL;
    return levels;
}

/// Puts runs from the order of the text into that from left to right.
void order_visually(std::vector<TextRun>& runs) {
    for (int level = std::ranges::max(runs, {}, &TextRun::level).level; level > 0; --level) {
        const auto is_within = [&](const TextRun& run) { return run.level >= level; };
        for (auto end = runs.begin(); end != runs.end();) {
            const auto begin = std::find_if(end, runs.end(), is_within);
            end = std::find_if_not(begin, runs.end(), is_within);
            std::reverse(begin, end);
        }
    }
}

/// Shares the room from `left` to `right` among the graphemes of one cluster of glyphs.
void share_room(std::span<ShapedLine::Grapheme> graphemes, int left, int right, bool is_right_to_left) {
    const auto count = static_cast<int>(graphemes.size());
    for (int i = 0; i < count; ++i) {
        ShapedLine::Grapheme& each = graphemes[static_cast<size_t>(is_right_to_left ? count - 1 - i : i)];
        each.left = left + (right - left) * i / count;
        each.right = left + (right - left) * (i + 1) / count;
        each.is_right_to_left = is_right_to_left;
    }
}

}  // namespace

struct Shaper::State {
    std::unique_ptr<FT_LibraryRec_, FreedBy<FT_Done_FreeType>> library;
    std::unique_ptr<hb_buffer_t, FreedBy<hb_buffer_destroy>> buffer{hb_buffer_create()};
    /// The game's own face comes first. The others are opened as they are needed, from the back of `unopened`.
    std::vector<Typeface> faces;
    std::optional<std::vector<fs::path>> unopened;
    std::unordered_map<u32, u32> face_of_character;

    bool open(const fs::path& file) {
        FT_Face face = nullptr;
        if (FT_New_Face(library.get(), file.c_str(), 0, &face) != 0) return false;
        Typeface opened{file, decltype(Typeface::outlines)(face), nullptr};
        if (!FT_IS_SCALABLE(face) || !FT_IS_SFNT(face)) return false;
        faces.push_back(std::move(opened));
        return true;
    }

    bool has(u32 face, u32 code) const { return FT_Get_Char_Index(faces[face].outlines.get(), code) != 0; }

    u32 face_with(u32 code) {
        const auto [known, is_new] = face_of_character.try_emplace(code, 0);
        for (u32 index = 0; is_new && index < faces.size(); ++index) {
            if (has(index, code)) return known->second = index;
            if (!unopened) unopened = fallback_fonts();
            for (; index + 1 == faces.size() && !unopened->empty(); unopened->pop_back()) open(unopened->back());
        }
        return known->second;
    }

    /// A letter and its marks must come from one font, or the marks could not be placed.
    u32 face_for(std::span<const u32> grapheme) {
        u32 face = face_with(grapheme[0]);
        for (const u32 code : grapheme.subspan(1)) {
            if (class_of(code) != CharacterClass::mark || has(face, code)) continue;
            if (const u32 other = face_with(code); has(other, grapheme[0])) face = other;
        }
        return face;
    }

    hb_font_t* tables_of(u32 index, int pixels) {
        Typeface& face = faces[index];
        if (!face.tables) {
            const std::unique_ptr<hb_blob_t, FreedBy<hb_blob_destroy>> blob(
                hb_blob_create_from_file(face.file.c_str()));
            const std::unique_ptr<hb_face_t, FreedBy<hb_face_destroy>> tables(hb_face_create(blob.get(), 0));
            face.tables.reset(hb_font_create(tables.get()));
        }
        hb_font_set_scale(face.tables.get(), pixels * shaping_units, pixels * shaping_units);
        return face.tables.get();
    }

    std::vector<TextRun> runs_of(const LineToShape& source, bool& is_right_to_left) {
        const std::vector<FriBidiLevel> levels = bidi_levels(source.codes, is_right_to_left);
        const auto is_own = [](hb_script_t script) {
            return script != HB_SCRIPT_COMMON && script != HB_SCRIPT_INHERITED && script != HB_SCRIPT_UNKNOWN;
        };
        std::vector<TextRun> runs;
        for (size_t begin = 0, end = 0; begin < source.codes.size(); begin = end) {
            while (end < source.codes.size() && source.grapheme_of[end] == source.grapheme_of[begin]) ++end;
            const TextRun next{begin, end, static_cast<u8>(levels[begin]),
                               face_for(std::span(source.codes).subspan(begin, end - begin)),
                               hb_unicode_script(hb_unicode_funcs_get_default(), source.codes[begin])};
            if (runs.empty() || runs.back().level != next.level || runs.back().face != next.face ||
                (is_own(runs.back().script) && is_own(next.script) && runs.back().script != next.script)) {
                runs.push_back(next);
            }
            runs.back().end = end;
            if (is_own(next.script)) runs.back().script = next.script;
        }
        order_visually(runs);
        return runs;
    }

    /// Adds a run at the right end of a line.
    void append(const LineToShape& source, const TextRun& run, int pixels, ShapedLine& line) {
        const bool backward = run.level % 2 != 0;
        hb_buffer_clear_contents(buffer.get());
        hb_buffer_add_utf32(buffer.get(), source.codes.data(), static_cast<int>(source.codes.size()),
                            static_cast<unsigned>(run.begin), static_cast<int>(run.end - run.begin));
        hb_buffer_set_direction(buffer.get(), backward ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
        hb_buffer_set_script(buffer.get(), run.script);
        hb_shape(tables_of(run.face, pixels), buffer.get(), nullptr, 0);
        unsigned count = 0;
        const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer.get(), &count);
        const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer.get(), nullptr);

        const auto grapheme_at = [&](unsigned glyph) { return source.grapheme_of[infos[glyph].cluster]; };
        for (unsigned first = 0, end = 0; first < count; first = end) {
            // Each cluster begins on a whole pixel, so that letters are sharp and evenly spaced.
            int pen = 0;
            for (; end < count && grapheme_at(end) == grapheme_at(first); pen += places[end++].x_advance) {
                line.glyphs.push_back(
                    {run.face,
                     infos[end].codepoint,
                     {line.width + whole_pixels(pen + places[end].x_offset), -whole_pixels(places[end].y_offset)}});
            }
            const int left = std::exchange(line.width, line.width + std::max(0, whole_pixels(pen)));
            const bool ends_run = backward ? first == 0 : end == count;
            const size_t own = grapheme_at(first);
            const size_t next =
                ends_run ? source.grapheme_of[run.end - 1] + 1 : grapheme_at(backward ? first - 1 : end);
            if (next > own) share_room(std::span(line.graphemes).subspan(own, next - own), left, line.width, backward);
        }
    }

    ShapedLine shape(std::string_view utf8, int pixels) {
        ShapedLine line;
        LineToShape source;
        const std::vector<size_t> bounds = grapheme_bounds(utf8);
        line.graphemes.reserve(bounds.size());
        for (size_t i = 0; i + 1 < bounds.size(); ++i) {
            line.graphemes.push_back({bounds[i], bounds[i + 1]});
            for (const char32_t code : decode_utf8(utf8.substr(bounds[i], bounds[i + 1] - bounds[i]))) {
                source.codes.push_back(code);
                source.grapheme_of.push_back(i);
            }
        }
        if (source.codes.empty()) return line;
        for (const TextRun& run : runs_of(source, line.is_right_to_left)) append(source, run, pixels, line);
        return line;
    }
};

Shaper::Shaper(std::unique_ptr<State> state) : state_(std::move(state)) {}
Shaper::Shaper(Shaper&&) noexcept = default;
Shaper& Shaper::operator=(Shaper&&) noexcept = default;
Shaper::~Shaper() = default;

Result<Shaper> Shaper::load(const fs::path& font) {
    auto state = std::make_unique<State>();
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) return fail("FreeType does not start");
    state->library.reset(library);
    if (!state->open(font)) return fail("{}: is missing, or is not a font", font.string());
    return Shaper(std::move(state));
}

ShapedLine Shaper::shape_anew(std::string_view utf8, int pixels) {
    return state_->shape(utf8, pixels);
}

Shaper::Picture Shaper::paint(const ShapedLine::Glyph& glyph, int pixels) {
    FT_Face face = state_->faces[glyph.face].outlines.get();
    if (FT_Set_Pixel_Sizes(face, 0, static_cast<FT_UInt>(pixels)) != 0 ||
        FT_Load_Glyph(face, glyph.index, FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) != 0) {
        return {};
    }
    const FT_GlyphSlotRec& slot = *face->glyph;
    return {glm::ivec2(slot.bitmap.width, slot.bitmap.rows), {slot.bitmap_left, -slot.bitmap_top}, slot.bitmap.buffer};
}

}  // namespace unmoor
