-- Replaces a process's own hash.
-- KEYS: the hash. ARGV: the sample, as JSON.
local fields = {}
for field, value in pairs(cjson.decode(ARGV[1])) do
    table.insert(fields, field)
    table.insert(fields, value)
end
redis.call('DEL', KEYS[1])
redis.call('HSET', KEYS[1], unpack(fields))
return redis.call('EXPIRE', KEYS[1], 5)
