#!lua
-- One address's rooms of one kind, as a hash. Each code maps to the time, in seconds, until which it
-- counts even if there is no such room, because it is still being made.

local key, op, code = KEYS[1], ARGV[1], ARGV[2]
local MAKING_SECONDS = 60

local rooms, count, fields = {}, 0, redis.call('HGETALL', key)
for i = 1, #fields, 2 do
  rooms[fields[i]], count = tonumber(fields[i + 1]) or 0, count + 1
end

if op == 'settle' then
  return rooms[code] and redis.call('HSET', key, code, 0)
end

-- Answers 1 if the room is counted, or else with the codes of those that may have ended.
local most, life_seconds, now = tonumber(ARGV[3]), ARGV[4], tonumber(redis.call('TIME')[1])
local allowed = rooms[code] or count < most
if allowed then redis.call('HSET', key, code, now + MAKING_SECONDS) end
redis.call('EXPIRE', key, life_seconds)
if allowed then return 1 end

local made = {}
for other, making_until in pairs(rooms) do
  if making_until < now then made[#made + 1] = other end
end
return made
