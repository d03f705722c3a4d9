-- Saves hold the geometry too.
local t = ...
local clack, test, near, equal = t.clack, t.test, t.near, t.equal

-- The fixture is of this scene, so leave it as it is.
local function scene()
    local world = clack.newWorld({ bodies = 4, events = 4 })
    local ground = world:addBody({ type = "static" })
    ground:addTilemap({ y = 100, columns = 2, tileWidth = 32, cells = { 1, 0 }, tiles = { { friction = 1 } }, tag = 1 })
        :setTile(2, 1, 1)
    local land = ground:addBitmap({ x = 100, y = 100, width = 16, height = 8, pixelSize = 4 })
    land:fill({ x = 132, y = 116, radius = 99 })
    ground:addChain({ points = { 200, 100, 264, 100 } })
    ground:addField({ type = "wind", radius = 9, flowX = 9, drag = 1 })
    local wedge = world:addBody({ x = 48, y = 50, tag = 7 })
    wedge:addPolygon({ points = { -9, 9, 9, 9, 0, -9 } })
    world:addJoint({ type = "rope", a = ground, b = wedge, upper = 200, collide = true })
    world:addBody({ type = "kinematic", x = 230, y = 80 }):addCircle({ radius = 5, tag = 2 }):setMover()
    t.run(world, 10)
    return world
end

local function tagged(walk, world, tag)
    for thing in walk(world) do
        if thing:tag() == tag then return thing end
    end
end

local function assertWhole(world)
    t.run(world, 90)
    near(select(2, tagged(world.bodies, world, 7):position()), 91, 0.3)
    equal(tagged(world.shapes, world, 1):tile(2, 1), 1)
    near(world:ray(132, 0, 132, 200).y, 100, 0.5)
    local hero = tagged(world.shapes, world, 2)
    hero:move(0, 600, 0.1)
    equal(hero:ground():geometry(), "chain")
    equal(world:joints()(world):type(), "rope")
end

test("a loaded world goes on bit for bit", function()
    local world = scene()
    local copy = clack.load(world:save())
    assertWhole(world)
    assertWhole(copy)
    equal(copy:hash(), world:hash())
end)

test("the save of format 1 opens", function()
    local hex = dofile("tests/lua/save_1.lua"):gsub("%s", "")
    assertWhole(assert(clack.load((hex:gsub("..", function(byte) return string.char(tonumber(byte, 16)) end)))))
end)

test("a damaged save is refused, and a forged one does no harm", function()
    local save = scene():save()
    for at = 1, #save, 7 do
        equal(clack.load(save:sub(1, at - 1)), nil)
        local changed = save:sub(1, at - 1) .. string.char(save:byte(at) ~ 1 << at % 8) .. save:sub(at + 1)
        assert(select(2, clack.load(changed)):find("^clack.load: .*save"))
        if at > 12 and at < 500 then
            local hash = 0x811C9DC5
            for i = 13, #changed do
                hash = (hash ~ changed:byte(i)) * 0x01000193
            end
            local world = clack.load(changed:sub(1, 8) .. string.pack("i4", hash) .. changed:sub(13))
            if world then t.run(world, 2) end
        end
    end
end)
