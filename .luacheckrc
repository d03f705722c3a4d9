std = "lua54"
read_globals = { "clackCore" }
files["ports/lua/types.lua"] = { unused_args = false, allow_defined_top = true, ignore = { "241" } }
files["ports/lua/template"] = { read_globals = { "clack", "import" }, globals = { "playdate" } }
files["tests/lua"] = { read_globals = { "failAllocation", "instructions", "runInC" } }
