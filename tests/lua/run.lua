-- Runs every test, from the project's root. Each file is given the helpers, and returns nothing.
assert(math.maxinteger == 0x7FFFFFFF, "this Lua's numbers are not the Playdate's")
local t = { clack = dofile("ports/lua/clack.lua") }
local failures, count = 0, 0

function t.test(name, body)
    t.warnings = {}
    t.clack.warn = function(text) t.warnings[#t.warnings + 1] = text end
    local ok, complaint = pcall(body)
    collectgarbage()
    count = count + 1
    if ok then return end
    failures = failures + 1
    print("FAILED: " .. name .. ": " .. tostring(complaint))
end

function t.near(value, expected, tolerance)
    if math.abs(value - expected) <= tolerance then return end
    error(("%s is not within %s of %s"):format(value, tolerance, expected), 2)
end

function t.equal(value, expected)
    if value ~= expected then error(("%s is not %s"):format(tostring(value), tostring(expected)), 2) end
end

function t.refused(words, body, ...)
    local ok, complaint = pcall(body, ...)
    if ok or not complaint:find(words, 1, true) then
        error(("wanted %q, got %s"):format(words, tostring(complaint)), 2)
    end
    return complaint
end

function t.run(world, steps)
    for _ = 1, steps do
        world:step(1 / 60)
    end
end

-- A world of 32 pixels and 320 px/s^2, with a floor whose top is at y = 200.
function t.floored(def)
    local world = t.clack.newWorld(def)
    local ground = world:addBody({ type = "static" })
    return world, ground, ground:addBox({ x = 200, y = 210, width = 2000, height = 20 })
end

-- A crate of 1 m and 1 kg.
function t.crate(world, x, y, def)
    local body = world:addBody({ x = x, y = y })
    def = def or {}
    def.width, def.height = 32, 32
    return body, body:addBox(def)
end

for _, name in ipairs({ "physics", "safety", "saves", "documents" }) do
    assert(loadfile("tests/lua/test_" .. name .. ".lua"))(t)
end
print(("%d of %d passed"):format(count - failures, count))
assert(failures == 0)
