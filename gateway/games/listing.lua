#!lua flags=no-writes
-- Answers {REVISION} if that is ARGV[1], or else {REVISION, {{NAME, EDITION, ABOUT}...}}.

local revision_key, games_key = KEYS[1], KEYS[2]
local known, about_prefix = ARGV[1], ARGV[2]

local revision = redis.call('GET', revision_key) or '0'
if revision == known then return { revision } end

local fields, rows = redis.call('HGETALL', games_key), {}
for i = 1, #fields, 2 do
  local edition = fields[i + 1]:match('^1 %d+ (%x+)')
  if edition then
    table.insert(rows, { fields[i], edition, redis.call('GET', about_prefix .. edition) or '' })
  end
end
table.sort(rows, function(a, b) return a[1] < b[1] end)
return { revision, rows }
