#include "gateway/settings.h"

#include "common/offer.h"
#include "gateway/limit/origin.h"
#include "gateway/web/policy.h"

#include <ctype.h>
#include <strings.h>

#define AT(field) offsetof(struct gateway_settings, field)

static const char *parse_auth(const char *text, void *required)
{
    *(bool *)required = strcasecmp(text, "required") == 0;
    return *(bool *)required || strcasecmp(text, "optional") == 0 ? NULL : "optional or required";
}

static const char *parse_api_keys(const char *text, void *field)
{
    *(const char **)field = text;
    do {
        const char *key = text += strspn(text, " ");
        while (isgraph((uint8_t)*text) && *text != ',')
            text++;
        bool is_empty = text == key;
        text += strspn(text, " ");
        if (is_empty || (*text && *text != ','))
            return "a key of ASCII letters, digits and punctuation, or two with a comma between";
    } while (*text++);
    return NULL;
}

const struct setting gateway_settings[] = {
    {"PARLOR_LISTEN", SETTING_ADDRESS, AT(listen), "127.0.0.1:8080",
     .help = "Where players connect: the web client, /ws, /healthz and /readyz"},
    {"PARLOR_ADMIN_LISTEN", SETTING_ADDRESS, AT(admin_listen), "off",
     .help = "Where operators find /metrics and the ops page, with no login"},
    {"PARLOR_API_KEY", SETTING_CUSTOM, AT(api_keys), NULL,
     "The key to the server API on the admin port, or two with a comma; without it there is no API",
     .parse = parse_api_keys},
    {"PARLOR_RESULTS_KEEP", SETTING_DURATION, AT(results_keep_ms), "168h",
     "How long the API's feed keeps a game's result", .min = 1000,
     .max = INT64_C(3650) * 24 * 3600000},
    {"PARLOR_TELNET_LISTEN", SETTING_ADDRESS, AT(telnet_listen), "off",
     .help = "Where players reach worlds by telnet, which is not encrypted"},
    {"PARLOR_TELNET_PROXY", SETTING_SWITCH, AT(telnet_proxy), "off",
     .help = "on if the trusted proxies begin each telnet connection with a PROXY protocol header"},
    {"PARLOR_WEB_DIR", SETTING_TEXT, AT(web_dir), NULL,
     .help = "The folder of the built web client; without it, there is no home page"},
    {"PARLOR_ORIGINS", SETTING_CUSTOM, AT(origins), NULL,
     "Other sites whose pages may connect, such as https://example.com, with commas; * for any",
     .parse = origins_parse},
    {"PARLOR_CSP", SETTING_CUSTOM, AT(policy), NULL,
     "Sources to add to pages' content security policy, such as img-src https://example.com",
     .parse = policy_parse},
    OFFER_SETTING(AT(games)),
    {"PARLOR_AUTH_SECRET", SETTING_TEXT, AT(auth.secrets), NULL,
     .help = "The secret, of 32 bytes or more, that signs players' tokens by HS256; two while "
             "rotating, with a comma"},
    {"PARLOR_AUTH_KEY", SETTING_TEXT, AT(auth.key_file), NULL,
     .help = "In its place, a PEM file of public keys, for RS256 or ES256"},
    {"PARLOR_AUTH", SETTING_CUSTOM, AT(auth.required), "optional",
     "required admits nobody without a token, and so nobody by telnet", .parse = parse_auth},
    {"PARLOR_AUTH_ISSUER", SETTING_TEXT, AT(auth.issuer), NULL,
     .help = "What a token's iss must be"},
    {"PARLOR_AUTH_AUDIENCE", SETTING_TEXT, AT(auth.audience), NULL,
     .help = "What a token's aud must be, or include"},
    {"PARLOR_TRUSTED_PROXIES", SETTING_CUSTOM, AT(limits.proxies), NULL,
     "Addresses or networks whose X-Forwarded-For is believed, with commas",
     .parse = networks_parse},
    {"PARLOR_PING_INTERVAL", SETTING_DURATION, AT(ping_ms), "20s",
     "How often each socket is pinged, and how long it has to answer", .min = 100, .max = 3600000},
    {"PARLOR_BATCH_WINDOW", SETTING_DURATION, AT(batch_ms), "1ms",
     "How long a busy gateway lets messages gather before it reads them; 0ms for not at all",
     .min = 0, .max = 20},
    {"PARLOR_IO_URING", SETTING_SWITCH, AT(io_uring), "on",
     .help = "Write to many sockets with one system call, where the kernel allows it"},
    {"PARLOR_DRAIN_NOTICE", SETTING_DURATION, AT(drain_notice_ms), "2s",
     "How long a draining gateway fails /readyz before it lets any player go", .min = 0,
     .max = 600000},
    {"PARLOR_DRAIN_TIME", SETTING_DURATION, AT(drain_ms), "5s",
     "The longest that it then takes to let them all go", .min = 0, .max = 3600000},
    {"PARLOR_HANDSHAKE_LIMIT", SETTING_DURATION, AT(limits.handshake_ms), "10s",
     "How long a connection has to send its request", .min = 100, .max = 600000},
    {"PARLOR_MAX_SOCKETS", SETTING_NUMBER, AT(limits.sockets), "50000",
     "Players' sockets on this gateway; fewer if the limit on open files is lower", .min = 1,
     .max = 1000000},
    {"PARLOR_MAX_OUTPUT_BYTES", SETTING_NUMBER, AT(limits.output_bytes), "1048576",
     "Bytes that may wait for a slow reader before its socket is closed", .min = 16384,
     .max = 1 << 30},
    {"PARLOR_RATE_LIMITS", SETTING_SWITCH, AT(limits.rate_limits), "on",
     .help = "off lifts the seven limits below, for load tests"},
    {"PARLOR_MAX_SOCKETS_PER_ADDRESS", SETTING_NUMBER, AT(limits.address_sockets), "500",
     "Sockets from one address", .min = 1, .max = 1000000},
    {"PARLOR_MAX_MESSAGES_PER_SECOND", SETTING_NUMBER, AT(limits.messages_a_second), "60",
     "Messages a second on one socket; five seconds' worth may come at once", .min = 1,
     .max = 100000},
    {"PARLOR_MAX_ROOMS_PER_MINUTE", SETTING_NUMBER, AT(limits.rooms_a_minute), "120",
     "Rooms created and quick matches asked for by one address in a minute", .min = 1,
     .max = 1000000},
    {"PARLOR_MAX_GUESSES_PER_MINUTE", SETTING_NUMBER, AT(limits.guesses_a_minute), "120",
     "Wrong codes, tokens and passwords from one address in a minute", .min = 1, .max = 1000000},
    {"PARLOR_MAX_WORLDS_PER_ADDRESS", SETTING_NUMBER, AT(limits.holdings[HOLDING_PERSISTENT]), "50",
     "Worlds that one address has made and that still exist", .min = 1, .max = 1000},
    {"PARLOR_MAX_GAMES_PER_ADDRESS", SETTING_NUMBER, AT(limits.holdings[HOLDING_UNATTENDED]), "200",
     "Open rooms that one address has made for games that run with nobody connected", .min = 1,
     .max = 1000},
    {"PARLOR_MAX_CHARACTERS_PER_ADDRESS", SETTING_NUMBER, AT(limits.holdings[HOLDING_INSIDE]),
     "200", "Characters that one address has made in one world", .min = 1, .max = 1000000},
    {0},
};
