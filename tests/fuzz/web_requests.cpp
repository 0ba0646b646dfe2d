#include "fuzz/targets.hpp"
#include "fuzz/yard.hpp"
#include "net/challenge.hpp"
#include "net/web_site.hpp"

namespace unmoor::test {
namespace {

const net::WebSite& fuzzed_site() {
    static const Scratch folder;
    static const net::WebSite site = [] {
        folder.write("index.html", "page");
        folder.write("index.html.gz", "packed");
        return ok(net::WebSite::load(folder.path(), {.proxy = "127.0.0.1"}, folder / "own.pem"));
    }();
    return site;
}

std::vector<Bytes> web_request_seeds() {
    return {bytes_of("GET\n/?debug\na.example\n\nbr, gzip;q=0.5\nW/\"0\", \"1\"\n\n"),
            bytes_of("GET\n/play\n[::1]:443\nhttps://[::1]\n\n\n192.0.2.1, 2001:db8::1\nupgrade")};
}

/// The lines are the parts of a request. The whole is also taken for a browser's proof of its key.
bool is_web_request_served(ByteSpan input) {
    std::vector<std::string_view> parts = split(as_text(input), '\n');
    parts.resize(8);
    const net::WebRequest request{parts[0], parts[1], parts[2], parts[3],
                                  parts[4], parts[5], parts[6], !parts[7].empty()};
    const net::WebAnswer answer = fuzzed_site().answer(request);
    UNMOOR_ASSERT(answer.status != 200 || answer.body == "page" || answer.body == "packed");
    UNMOOR_ASSERT(net::read_ip_address(fuzzed_site().client_address(request, "127.0.0.1")));
    if (const Result<std::string> origin = net::read_origin(request.origin)) {
        UNMOOR_ASSERT(answer.status != 101 || *origin == request.origin);
    }
    std::ignore = ok(net::Challenge::make("key", request.origin)).check(input);
    return answer.status < 400;
}

}  // namespace

FuzzTarget web_requests_target() {
    return {"web_requests", web_request_seeds, is_web_request_served};
}

}  // namespace unmoor::test
