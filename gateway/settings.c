#include "gateway/settings.h"

#include "gateway/limit/origin.h"

#define AT(field) offsetof(struct gateway_settings, field)

const struct setting gateway_settings[] = {
    {"PARLOR_LISTEN", SETTING_ADDRESS, AT(listen), "127.0.0.1:8080",
     .help = "Where players connect: the web client, /ws, /healthz and /readyz"},
    {"PARLOR_WEB_DIR", SETTING_TEXT, AT(web_dir), NULL,
     .help = "The folder of the built web client; without it, only the API is served"},
    {"PARLOR_ORIGINS", SETTING_CUSTOM, AT(origins), NULL,
     "Other sites whose pages may connect, such as https://example.com, with commas; * for any",
     .parse = origins_parse},
    {"PARLOR_TRUSTED_PROXIES", SETTING_CUSTOM, AT(limits.proxies), NULL,
     "Addresses or networks whose X-Forwarded-For is believed, with commas",
     .parse = networks_parse},
    {"PARLOR_PING_INTERVAL", SETTING_DURATION, AT(ping_ms), "15s",
     "How often each socket is pinged, and how long it has to answer", .min = 100, .max = 3600000},
    {"PARLOR_HANDSHAKE_LIMIT", SETTING_DURATION, AT(limits.handshake_ms), "10s",
     "How long a connection has to send its request", .min = 100, .max = 600000},
    {"PARLOR_MAX_SOCKETS", SETTING_NUMBER, AT(limits.sockets), "50000",
     "Players' sockets on this gateway; fewer if the limit on open files is lower", .min = 1,
     .max = 1000000},
    {"PARLOR_MAX_OUTPUT_BYTES", SETTING_NUMBER, AT(limits.output_bytes), "1048576",
     "Bytes that may wait for a slow reader before its socket is closed", .min = 16384,
     .max = 1 << 30},
    {"PARLOR_RATE_LIMITS", SETTING_SWITCH, AT(limits.rate_limits), "on",
     .help = "off lifts the four limits below, for load tests"},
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
    {0},
};
