-- Adds one process's report to what is kept of the whole cluster.
-- ARGV: its id; its counters, as JSON; its summary, or null if it is leaving; and how many
-- milliseconds a silent process stays a member.
local totals, counted, members, history = unpack(KEYS)
local id, counters, summary = ARGV[1], cjson.decode(ARGV[2]), cjson.decode(ARGV[3])
local linger_ms = tonumber(ARGV[4])
local FRESH_MS, HISTORY_LENGTH, KEEP_SECONDS = 2500, 600, 86400

local time = redis.call('TIME')
local second_ms = time[1] * 1000
local now_ms = second_ms + math.floor(time[2] / 1000)

local function read_hash(key)
    local flat, hash = redis.call('HGETALL', key), {}
    for i = 1, #flat, 2 do hash[flat[i]] = flat[i + 1] end
    return hash
end

-- A process sends its counters whole, and `counted` remembers how much of each is in the totals.
-- So a report may be lost, repeated or rolled back, and everything is still counted once.
local before = read_hash(counted)
for field, value in pairs(counters) do
    if not before[field] or value > tonumber(before[field]) then
        redis.call('HINCRBY', totals, field, value - (before[field] or 0))
        redis.call('HSET', counted, field, value)
    end
end

if summary == cjson.null then
    redis.call('HDEL', members, id)
else
    summary.at_ms = now_ms
    redis.call('HSET', members, id, cjson.encode(summary))
end

-- Whoever reports first in each second writes that second's history.
local last = redis.call('XREVRANGE', history, '+', '-', 'COUNT', 1)[1]
if not last or tonumber(string.match(last[1], '%d+')) < second_ms then
    local entry = {sockets = 0, rooms = 0, loop_lag_us = 0}
    for member_id, text in pairs(read_hash(members)) do
        local member = cjson.decode(text)
        if now_ms - member.at_ms > linger_ms then
            redis.call('HDEL', members, member_id)
        elseif now_ms - member.at_ms < FRESH_MS then
            entry.sockets = entry.sockets + member.sockets
            entry.rooms = entry.rooms + member.rooms
            entry.loop_lag_us = math.max(entry.loop_lag_us, member.loop_lag_us)
            if member.role == 'node' then entry['rooms:' .. member_id] = member.rooms end
        end
    end
    for field, value in pairs(read_hash(totals)) do
        if not string.find(field, ':') then entry[field] = value end
    end

    local fields = {}
    for field, value in pairs(entry) do
        table.insert(fields, field)
        table.insert(fields, value)
    end
    redis.call('XADD', history, 'MAXLEN', HISTORY_LENGTH, now_ms, unpack(fields))
end

for _, key in ipairs(KEYS) do redis.call('EXPIRE', key, KEEP_SECONDS) end
