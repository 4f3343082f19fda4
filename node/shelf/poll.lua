-- A node's look at the catalogue, which also renews its place among the readers: see catalogue.h.

local revision_key, games_key, editions_key, readers_key = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local node, known, life, progress = ARGV[1], ARGV[2], tonumber(ARGV[3]), ARGV[4]

local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
if redis.call('HSET', readers_key, node, ('%d %s'):format(now + life, progress)) == 1 then
  local readers = redis.call('HGETALL', readers_key)
  for i = 1, #readers, 2 do
    if tonumber(readers[i + 1]:match('^%d+')) < now then redis.call('HDEL', readers_key, readers[i]) end
  end
end
redis.call('PEXPIRE', readers_key, math.max(redis.call('PTTL', readers_key), life))

local revision = redis.call('GET', revision_key) or '0'
if revision == known then return { revision } end
return { revision, redis.call('HGETALL', games_key), redis.call('HGETALL', editions_key) }
