#include "net/web_site.hpp"

#include "net/identity.hpp"
#include "server/server_settings.hpp"
#include "support/basics.hpp"

namespace unmoor::test {

TEST(WebSite, ABuildWithoutTheClientSaysHowToGetIt) {
    const Scratch folder;
    const net::WebSite site = ok(net::WebSite::load(folder / "missing", {}, folder / "own.pem"));
    EXPECT_FALSE(site.has_client());
    EXPECT_TRUE(mentions(std::string(site.answer({"GET", "/"}).body), "./run --web"));
    EXPECT_EQ(
        site.answer({.method = "GET", .target = "/play", .host = "a", .origin = "https://a", .wants_socket = true})
            .status,
        404U);
}

TEST(WebSite, ItsOwnCertificateIsPrivateAndStaysTheSame) {
    const Scratch folder;
    const std::string first = ok(net::WebSite::load(folder.path(), {}, folder / "own.pem")).certificate();
    EXPECT_EQ(fs::status(folder / "own.pem").permissions(), fs::perms::owner_read | fs::perms::owner_write);
    EXPECT_EQ(ok(net::WebSite::load(folder.path(), {}, folder / "own.pem")).certificate(), first);
}

TEST(WebSite, AnOwnersCertificateThatCannotBeUsedIsNamed) {
    const Scratch folder;
    folder.write("one.pem", ok(net::make_web_certificate()));
    folder.write("other.pem", ok(net::make_web_certificate()));
    folder.write("words.pem", "no certificate");
    const auto fault_of = [&](const char* certificate, const char* key) {
        const auto site =
            net::WebSite::load(folder.path(), {true, folder / certificate, folder / key}, folder / "own.pem");
        return site ? "" : site.error().message;
    };
    EXPECT_EQ(fault_of("one.pem", "one.pem"), "");
    EXPECT_TRUE(mentions(fault_of("one.pem", "other.pem"), "one.pem: the key is another certificate's"));
    EXPECT_TRUE(mentions(fault_of("words.pem", "one.pem"), "words.pem: it holds no certificate"));
    EXPECT_TRUE(mentions(fault_of("one.pem", "gone.pem"), "gone.pem: no such file"));
    EXPECT_FALSE(fs::exists(folder / "own.pem"));
}

TEST(WebSite, ALinkCarriesThePasswordInItsFragment) {
    const Scratch folder;
    const net::WebSite own = ok(net::WebSite::load(folder.path(), {}, folder / "own.pem"));
    EXPECT_EQ(own.link({"192.0.2.7", 27'460}, "a&b #ü+"), "https://192.0.2.7:27460/#password=a%26b%20%23%C3%BC%2B");
    EXPECT_EQ(own.link({"::1", 443}, ""), "https://[::1]/");
    const net::WebSite proxied =
        ok(net::WebSite::load(folder.path(), {.origin = "https://a.example"}, folder / "own.pem"));
    EXPECT_EQ(proxied.link({"127.0.0.1", 1}, "x"), "https://a.example/#password=x");
}

TEST(WebSite, OnlyTheNamedProxyIsBelievedAndOnlyItsOwnEntry) {
    const Scratch folder;
    const net::WebSite site = ok(net::WebSite::load(folder.path(), {.proxy = "127.0.0.1"}, folder / "own.pem"));
    EXPECT_EQ(site.client_address({.forwarded_for = "10.0.0.1, 192.0.2.7"}, "127.0.0.1"), "192.0.2.7");
    EXPECT_EQ(site.client_address({.forwarded_for = "192.0.2.7"}, "127.0.0.2"), "127.0.0.2");
    EXPECT_EQ(site.client_address({.forwarded_for = "nonsense"}, "127.0.0.1"), "127.0.0.1");
    EXPECT_EQ(site.client_address({}, "127.0.0.1"), "127.0.0.1");
}

TEST(WebSite, TheSettingsTakeAnAddressAsPeopleWriteIt) {
    const Scratch folder;
    const auto read = [&](const std::string& json) {
        folder.write("server.json", json);
        return ServerSettings::read(folder.path());
    };
    EXPECT_TRUE(ok(read("{}")).web.is_on);
    EXPECT_FALSE(ok(read(R"({"web": false})")).web.is_on);
    EXPECT_EQ(ok(read(R"({"web_address": " https://Play.Example.org:443/"})")).web.origin, "https://play.example.org");
    EXPECT_EQ(ok(read(R"({"web_address": "https://[::1]:8443"})")).web.origin, "https://[::1]:8443");
    for (const char* bad : {R"({"web_address": "http://a.example"})", R"({"web_address": "https://a.example/game"})",
                            R"({"web_proxy": "proxy.example"})", R"({"web_key": "key.pem"})"}) {
        const Result<ServerSettings> settings = read(bad);
        EXPECT_TRUE(!settings && mentions(settings.error().message, "\"web_")) << bad;
    }
}

}  // namespace unmoor::test
