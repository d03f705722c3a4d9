-- Whatever a game or the collector does, there is an error that names the call and the cause, and no crash.
local t = ...
local clack, test, equal, refused = t.clack, t.test, t.equal, t.refused

test("errors name the call, the cause and the game's line", function()
    local world, ground, floor = t.floored({ bodies = 2 })
    local body = t.crate(world, 0, 0)
    local complaint = refused("body:setVelocity: argument 2 should be a finite number", function()
        body:setVelocity(1, "2")
    end)
    assert(complaint:find("^tests/lua/test_safety.lua:%d+: "), complaint)
    complaint = refused("body:addBox: there is no field `widht`", function() body:addBox({ widht = 1 }) end)
    assert(complaint:find("^tests/lua/test_safety.lua:%d+: "), complaint)
    refused("body:addCircle: `radius` should be a finite number, not nil", body.addCircle, body, {})
    refused("body:setSpin: argument 1 should be a finite number", body.setSpin, body, 0 / 0)
    refused("body:position: call it on a body, with a colon", body.position)
    refused("world:ray: argument 4 should be", world.ray, world, 1, 2, 3)
    refused("world:addBody: the world is full: make it with more `bodies`", world.addBody, world)
    refused("`type` should be one of: static, kinematic, dynamic", world.addBody, world, { type = "solid" })
    refused("body:setVelocity: it does not apply", ground.setVelocity, ground, 1, 1)
    refused("shape:setTile: it does not apply", floor.setTile, floor, 1, 1, 1)
    refused("must be convex", body.addPolygon, body, { points = { 0, 0, 20, 0, 5, 5, 0, 20 } })
    refused("`b` is in another world", world.addJoint, world, { type = "weld", a = body, b = select(2, t.floored()) })
end)

test("a stale handle is an error, though its slot is used again", function()
    local world = clack.newWorld()
    local body, shape = t.crate(world, 0, 0)
    body:destroy()
    local other = t.crate(world, 5, 0)
    refused("body:position: the body has been destroyed", body.position, body)
    refused("shape:bounds: the shape has been destroyed", shape.bounds, shape)
    equal(other:position(), 5)
    world:destroy()
    clack.newWorld()
    refused("body:position: the world has been destroyed", other.position, other)
    assert(not other:isValid())
end)

test("a loss is reported once", function()
    local world = t.floored({ contacts = 0 })
    t.crate(world, 0, 180)
    t.run(world, 30)
    equal(#t.warnings, 1)
    assert(t.warnings[1]:find("more `contacts`"))
end)

test("a body keeps its world, and geometry outlives its tables", function()
    local body
    do
        local world = clack.newWorld()
        world:addBody({ type = "static", y = 50 }):addTilemap({ columns = 2, tileWidth = 32, cells = { 1, 1 } })
        body = world:addBody({ x = 32 })
        body:addPolygon({ points = { -9, 9, 9, 9, 0, -9 } })
    end
    collectgarbage()
    t.run(body:world(), 60)
    t.near(select(2, body:position()), 41, 0.3)
end)

test("a finaliser that runs after its world's gets an error", function()
    local complaint
    do
        local function finalize(self) complaint = select(2, pcall(self.body.pose, self.body)) end
        local late = setmetatable({}, { __gc = finalize })
        late.body = t.crate(clack.newWorld(), 0, 0)
    end
    collectgarbage()
    assert(complaint:find("the world has been destroyed"))
end)

test("it works in a coroutine", function()
    equal(coroutine.wrap(function() return (t.crate(clack.newWorld(), 7, 0):position()) end)(), 7)
end)

-- Only the stand-in can make its allocator fail. LeakSanitizer finds what a failure leaves behind.
test("lack of memory is an error", function()
    for successes = 0, failAllocation and 8 or -1 do
        failAllocation(successes)
        local ok, complaint = pcall(function()
            local world, ground = t.floored()
            ground:addPolygon({ points = { 0, 0, 9, 0, 0, 9 } })
            world:rayAll(1, -9, 1, 400)
            assert(clack.load(world:save()))
        end)
        equal(ok, successes == 8)
        assert(ok or complaint:find("not enough memory"), complaint)
        failAllocation(-1)
    end
end)

test("any call with any arguments works or is refused by name", function()
    math.randomseed(1)
    local function pick(values) return values[math.random(#values)] end
    local fields = {}
    for name in ([[type x y x1 y1 x2 y2 radius width height points a b columns cells tiles tileWidth sensor speed
        maxTorque axisX lower upper density drag skip stepHeight oneWay loop bits]]):gmatch("%w+") do
        fields[#fields + 1] = name
    end
    local successes = 0
    for _ = 1, 12 do
        local world, ground, floor = t.floored({ bodies = 8 })
        local body, shape = t.crate(world, 0, 150)
        local hero = world:addBody({ type = "kinematic" }):addCircle({ radius = 5 })
        hero:setMover()
        local things = { world, ground, floor, body, shape, hero, ground:addBitmap({ width = 20, height = 20 }),
            ground:addTilemap({ columns = 2, tileWidth = 8, cells = { 1, 0, 0, 2 } }),
            world:addJoint({ type = "revolute", a = ground, b = body }) }
        local values = { 0, 1, 1, 2, 2, 3, 9, 20, -1, 0.01, 0.5, 1e9, 1e38, -1e38, 1 / 0, 0 / 0, 65536, math.mininteger,
            true, false, "", "static", "water", "rope", {}, { 0, 0, 9, 0, 0, 9 }, { {} }, print, body, ground }
        local function anyValue()
            if math.random(4) > 1 then return pick(values) end
            local def = {}
            for _ = 1, math.random(0, 3) do
                def[pick(fields)] = pick(values)
            end
            return def
        end
        for _ = 1, 2000 do
            local thing, names = pick(things), {}
            for name in pairs(getmetatable(thing)) do
                if not name:find("^__") and (name ~= "destroy" or math.random(40) == 1) then
                    names[#names + 1] = name
                end
            end
            table.sort(names)
            local name = pick(names)
            local ok, result = pcall(thing[name], thing, anyValue(), anyValue(), anyValue(), anyValue())
            assert(ok or result:find(":" .. name .. ": ", 1, true), result)
            successes = successes + (ok and 1 or 0)
            if ok and type(result) == "table" and getmetatable(result) then things[#things + 1] = result end
        end
    end
    assert(successes > 2000)
end)
