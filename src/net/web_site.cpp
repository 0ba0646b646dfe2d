#include "net/web_site.hpp"

#include <boost/asio/ip/address.hpp>

#include "base/process.hpp"
#include "base/user_files.hpp"
#include "net/identity.hpp"

namespace unmoor::net {
namespace {

constexpr u16 https_port = 443;
constexpr size_t max_web_file = size_t{64} << 20U;
constexpr std::string_view plain_text = "text/plain; charset=utf-8";

/// A file of any other kind is not served.
constexpr auto web_file_types = std::to_array<std::pair<std::string_view, std::string_view>>({
    {".html", "text/html; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".wasm", "application/wasm"},
    {".svg", "image/svg+xml"},
    {".txt", plain_text},
});

/// The page runs only its own files, talks only to this server, and cannot be framed. Threads need the two policies
/// that isolate it.
WebAnswer guarded_answer(unsigned status, std::string_view type, std::string_view body) {
    return {status,
            {{"Content-Type", std::string(type)},
             {"Content-Security-Policy",
              "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; connect-src 'self'; "
              "style-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
             {"Cross-Origin-Opener-Policy", "same-origin"},
             {"Cross-Origin-Embedder-Policy", "require-corp"},
             {"Cross-Origin-Resource-Policy", "same-origin"},
             {"X-Content-Type-Options", "nosniff"},
             {"Referrer-Policy", "no-referrer"},
             {"Cache-Control", "no-cache"}},
            body};
}

std::string origin_of(const Address& address) {
    const std::string both = address.describe();
    return "https://" + (address.port == https_port ? both.substr(0, both.rfind(':')) : both);
}

/// Whether a header, which is a list with commas, has an entry that it does not rule out with "q=0".
bool lists(std::string_view header, std::string_view wanted) {
    return std::ranges::any_of(split(header, ','), [&](std::string_view entry) {
        const std::vector<std::string_view> parts = split(entry, ';');
        const bool is_ruled_out = parts.size() > 1 && parts[1].find_first_not_of(" q=0.") == std::string_view::npos;
        // A proxy that recompresses marks a tag as weak.
        return !is_ruled_out && (trimmed(parts[0]) == wanted || trimmed(parts[0]) == text("W/{}", wanted));
    });
}

std::string percent_encoded(std::string_view words) {
    std::string encoded;
    for (const u8 byte : words) {
        const bool is_plain = byte < 0x80 && (std::isalnum(byte) != 0 || byte == '-' || byte == '_');
        encoded += is_plain ? std::string(1, static_cast<char>(byte)) : text("%{:02X}", unsigned{byte});
    }
    return encoded;
}

}  // namespace

Result<std::string> read_origin(std::string_view address) {
    constexpr std::string_view scheme = "https://";
    const auto refuse = [&] {
        return fail("\"{}\" is not an address such as https://play.example.org", printable(address));
    };
    std::string_view rest = trimmed(address);
    if (!rest.starts_with(scheme)) return refuse();
    rest.remove_prefix(scheme.size());
    if (rest.ends_with('/')) rest.remove_suffix(1);
    const bool has_port = !rest.ends_with(']') && rest.find(':') != std::string_view::npos;
    const Result<Address> parsed = Address::parse(has_port ? std::string(rest) : text("{}:{}", rest, https_port));
    if (!parsed) return refuse();
    return origin_of(*parsed);
}

std::optional<std::string> read_ip_address(std::string_view written) {
    boost::system::error_code error;
    const boost::asio::ip::address address = boost::asio::ip::make_address(std::string(trimmed(written)), error);
    return error ? std::nullopt : std::optional(address.to_string());
}

Result<WebSite> WebSite::load(const fs::path& folder, WebSettings settings, const fs::path& own_certificate) {
    if (settings.certificate.empty()) {
        settings.certificate = own_certificate;
        if (std::error_code ignored; !fs::exists(own_certificate, ignored)) {
            UNMOOR_LET(made, make_web_certificate());
            UNMOOR_TRY(create_private_file(own_certificate, made));
        }
    }
    WebSite site;
    UNMOOR_LET(certificate, read_text_file(settings.certificate));
    UNMOOR_LET(key, read_text_file(settings.key.empty() ? settings.certificate : settings.key));
    if (const Result<> sound = check_web_certificate(certificate, key); !sound) {
        return fail("{}: {}", settings.certificate.string(), sound.error().message);
    }
    site.certificate_ = std::move(certificate);
    site.key_ = std::move(key);
    site.settings_ = std::move(settings);
    UNMOOR_TRY(site.load_files(folder));
    return site;
}

Result<> WebSite::load_files(const fs::path& folder) {
    for (const fs::path& path : entries_of(folder)) {
        const auto* type =
            std::ranges::find(web_file_types, path.extension().string(), [](const auto& each) { return each.first; });
        if (type == web_file_types.end()) continue;
        UNMOOR_LET(bytes, read_file(path, max_web_file));
        File file{type->second, std::string(as_text(bytes)), "", text("\"{}\"", digest_of(as_text(bytes)))};
        if (const Result<Bytes> packed = read_file(path.string() + ".gz", max_web_file)) {
            file.gzipped = as_text(*packed);
        }
        files_.emplace(path.filename() == "index.html" ? "/" : "/" + path.filename().string(), std::move(file));
    }
    return {};
}

WebAnswer WebSite::answer(const WebRequest& request) const {
    if (request.method != "GET" && request.method != "HEAD") {
        WebAnswer refusal = guarded_answer(405, plain_text, "Only GET and HEAD are served.\n");
        refusal.headers.emplace_back("Allow", "GET, HEAD");
        return refusal;
    }
    if (!has_client()) {
        return guarded_answer(404, plain_text,
                              "This server was built without the browser's client. Its owner gets that by running "
                              "./run --web once, and starting the server again.\n");
    }
    const std::string_view path = request.target.substr(0, request.target.find('?'));
    if (path == "/play" && request.wants_socket) return answer_for_socket(request);
    const auto found = files_.find(path);
    if (found == files_.end()) return guarded_answer(404, plain_text, "There is no such file.\n");

    const File& file = found->second;
    const bool is_known = lists(request.if_none_match, file.tag);
    const bool is_packed = !is_known && !file.gzipped.empty() && lists(request.accept_encoding, "gzip");
    const std::string_view body = is_packed ? file.gzipped : file.plain;
    WebAnswer made = guarded_answer(is_known ? 304 : 200, file.type, is_known ? "" : body);
    made.headers.emplace_back("ETag", file.tag);
    made.headers.emplace_back("Vary", "Accept-Encoding");
    // The page counts the bytes after they have been inflated, to show its progress.
    made.headers.emplace_back("Unmoor-Length", text("{}", file.plain.size()));
    if (is_packed) made.headers.emplace_back("Content-Encoding", "gzip");
    return made;
}

WebAnswer WebSite::answer_for_socket(const WebRequest& request) const {
    const Result<std::string> own =
        settings_.origin.empty() ? read_origin(text("https://{}", request.host)) : settings_.origin;
    if (!own || request.origin != *own) {
        return guarded_answer(403, plain_text, "Only this server's own page may join it.\n");
    }
    return {101};
}

std::string WebSite::client_address(const WebRequest& request, const std::string& peer) const {
    if (peer != settings_.proxy) return peer;
    // The proxy has added the last entry. Those before it are the client's own words.
    return read_ip_address(split(request.forwarded_for, ',').back()).value_or(peer);
}

std::string WebSite::link(const Address& address, std::string_view password) const {
    return text("{}/{}", settings_.origin.empty() ? origin_of(address) : settings_.origin,
                password.empty() ? "" : "#password=" + percent_encoded(password));
}

}  // namespace unmoor::net
