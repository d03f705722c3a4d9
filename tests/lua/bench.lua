-- What the binding costs over C, for 100 boxes in 25 stacks. `./dev lua --bench` runs it on an emulated Cortex-M7.
local clack = dofile("ports/lua/clack.lua")
local STEPS = 30

local world = clack.newWorld({ bodies = 101 })
world:addBody({ type = "static" }):addBox({ width = 800, height = 16 })
local box
for i = 0, 99 do
    box = world:addBody({ x = i % 25 * 24 - 300, y = -17 - i // 25 * 18, noSleep = true })
    box:addBox({ width = 16, height = 16 })
end

local stepping, reading, asking = 0, 0, 0
for _ = 1, STEPS do
    local start = instructions()
    world:step(1 / 30)
    local stepped = instructions()
    for _, _ in world:moved() do end -- luacheck: ignore 542
    local read = instructions()
    box:pose()
    asking = asking + (instructions() - read)
    stepping, reading = stepping + (stepped - start), reading + (read - stepped)
end

local stepInC, readInC, hash = runInC()
assert(hash == world:hash(), "C and Lua did not simulate the same")
print(("a step: %d instructions from Lua, %d from C"):format(stepping // STEPS, stepInC))
print(("100 poses: %d from Lua, %d from C"):format(reading // STEPS, readInC))
print(("one body:pose(): %d"):format(asking // STEPS))
