#pragma once

#include <map>

#include "base/system.hpp"
#include "net/address.hpp"

namespace unmoor::net {

/// What the owner of a server has chosen for browsers. `docs/browser.md` says what each does.
struct WebSettings {
    bool is_on = true;
    /// Files in PEM form. Without them, the server has a certificate of its own.
    fs::path certificate;
    fs::path key;
    /// As in "https://play.example.org". If it is set, only pages from there may join.
    std::string origin;
    /// The IP address of a proxy whose word on its clients' addresses is taken.
    std::string proxy;
};

/// The origin of a public address as a browser writes it: in lower case, with no path and no port 443.
Result<std::string> read_origin(std::string_view address);

/// An IP address in its usual form, or none for any other text.
std::optional<std::string> read_ip_address(std::string_view written);

/// The parts of an HTTP request that decide its answer.
struct WebRequest {
    std::string_view method;
    std::string_view target;
    std::string_view host;
    std::string_view origin;
    std::string_view accept_encoding;
    std::string_view if_none_match;
    std::string_view forwarded_for;
    bool wants_socket = false;
};

struct WebAnswer {
    /// 101 grants a WebSocket.
    unsigned status = 200;
    std::vector<std::pair<std::string_view, std::string>> headers;
    /// It lasts as long as the site.
    std::string_view body;
};

/// The browser's client, as files in memory. No request reaches the disk.
class WebSite {
public:
    /// Reads the files of a folder, which may be missing. The server's own certificate is kept in `own_certificate`,
    /// which is made when it is first needed.
    static Result<WebSite> load(const fs::path& folder, WebSettings settings, const fs::path& own_certificate);

    /// False for a build without the browser's client, whose page says how to get it.
    bool has_client() const { return !files_.empty(); }
    WebAnswer answer(const WebRequest& request) const;
    /// The address of whoever has made a request that has come from `peer`.
    std::string client_address(const WebRequest& request, const std::string& peer) const;
    /// What a player opens to join. The password is in the fragment, which a browser does not send.
    std::string link(const Address& address, std::string_view password) const;

    /// The chain of certificates, and its key, in PEM form.
    const std::string& certificate() const { return certificate_; }
    const std::string& key() const { return key_; }

private:
    struct File {
        std::string_view type;
        std::string plain;
        /// Empty unless the build has compressed it.
        std::string gzipped;
        std::string tag;
    };

    Result<> load_files(const fs::path& folder);
    WebAnswer answer_for_socket(const WebRequest& request) const;

    WebSettings settings_;
    std::string certificate_;
    std::string key_;
    /// By their path in a request.
    std::map<std::string, File, std::less<>> files_;
};

}  // namespace unmoor::net
