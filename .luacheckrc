-- Games are checked as `parlorctl game new` sets them up. All other Lua here runs inside Redis.
std = "lua54"
read_globals = { "parlor" }
not_globals = { "io", "os", "debug", "package", "load", "loadfile", "dofile", "collectgarbage" }
max_line_length = 100

files["examples/starter/types"] = { globals = { "parlor" }, unused = false, max_line_length = false }

stds.redis = { read_globals = { "redis", "cjson", "KEYS", "ARGV" } }
for _, folder in ipairs({ "common", "gateway", "node" }) do
  files[folder] = { std = "lua51+redis", not_globals = { "parlor" }, max_line_length = 110 }
end
