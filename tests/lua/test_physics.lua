-- Each part of the binding, against mechanics and geometry.
local t = ...
local clack, test, near, equal = t.clack, t.test, t.near, t.equal

test("a body falls down the screen", function()
    local world = clack.newWorld()
    local body = t.crate(world, 10, 0)
    t.run(world, 60)
    near(select(2, body:velocity()), 320, 0.1)
    near(select(2, body:position()), 160, 3)
    near(body:mass(), 1, 0.001)
    body:applyImpulse(2, 0)
    near(body:velocity(), 64, 0.01)
    equal(body:type(), "dynamic")
end)

test("each shape rests at its own height, and reads back", function()
    local world = t.floored()
    local forms = {
        { "addCircle", "circle", { radius = 8 }, 8 },
        { "addBox", "box", { y = 2, width = 20, height = 10 }, 7 },
        { "addCapsule", "capsule", { x1 = -9, y1 = 0, x2 = 9, y2 = 0, radius = 4 }, 4 },
        { "addPolygon", "polygon", { points = { -4, 9, 4, 9, 9, 4, 9, -4, 4, -9, -4, -9, -9, -4, -9, 4 } }, 9 },
    }
    for i, form in ipairs(forms) do
        local body = world:addBody({ x = 50 * i, y = 180 })
        local shape = body[form[1]](body, form[3])
        t.run(world, 90)
        near(select(2, body:position()), 200 - form[4], 0.3)
        local name, geometry = shape:geometry()
        equal(name, form[2])
        equal(shape:body(), body)
        for key, value in pairs(form[3]) do
            equal(key == "points" and #geometry.points or geometry[key], key == "points" and #value or value)
        end
        assert(not body:isAwake())
    end
end)

test("a chain that runs to the right holds from above, and a one-way shape too", function()
    local world = clack.newWorld()
    local ground = world:addBody({ type = "static" })
    ground:addChain({ points = { -50, 100, 0, 100, 50, 100 } })
    ground:addBox({ x = 200, y = 105, width = 80, height = 10, oneWay = true })
    local left, right = t.crate(world, 0, 50), t.crate(world, 200, 140)
    right:setVelocity(0, -250)
    t.run(world, 150)
    near(select(2, left:position()), 84, 0.3)
    near(select(2, right:position()), 84, 0.3)
end)

test("a rope bears its load, and breaks under more", function()
    local world, ground = t.floored()
    local load = t.crate(world, 0, 100)
    local rope = world:addJoint({ type = "rope", a = ground, b = load, x = 0, y = 0, breakForce = 15 })
    t.run(world, 10)
    near(select(2, rope:force()), -10, 0.1)
    near(rope:translation(), 100, 0.2)
    equal(select(2, rope:bodies()), load)
    load:setMass(2)
    t.run(world, 2)
    local event = world:events()(world)
    equal(event.type, "jointBroke")
    equal(event.joint, rope)
    assert(not rope:isValid())
end)

test("every kind of joint is made, and a motor turns up to its limit", function()
    local world, ground = t.floored({ gravityY = 0 })
    local extra = { prismatic = { axisX = 1 }, wheel = { axisY = 1 }, ratchet = { tooth = 0.5 },
        pulley = { groundY = -90, groundY2 = -90 } }
    for name in ("prismatic wheel distance rope weld mouse motor pulley gear ratchet noCollide"):gmatch("%a+") do
        local def = extra[name] or {}
        def.type, def.a, def.b = name, ground, t.crate(world, 50, 0)
        equal(world:addJoint(def):type(), name)
        def.b:destroy()
    end
    local hinge = world:addJoint({ type = "revolute", a = ground, b = t.crate(world, 50, 0), speed = 1, maxTorque = 99,
        upper = 1.5 })
    t.run(world, 60)
    near(hinge:angle(), 1, 0.02)
    t.run(world, 60)
    near(hinge:angle(), 1.5, 0.02)
end)

test("events give the game's own tables, even of what has been destroyed", function()
    local world, ground = t.floored()
    local zone = ground:addBox({ y = 100, width = 50, height = 4, sensor = true })
    local body, shape = t.crate(world, 0, 24, { hitEvents = true, contactEvents = true })
    shape.name = "crate"
    t.run(world, 90)
    body:destroy()
    local seen = {}
    for event in world:events() do
        seen[#seen + 1] = event.type
        assert(event.shapeA.name or event.shapeB.name)
        if event.type == "sensorBegin" then equal(event.shapeA, zone) end
        if event.type == "hit" then
            near(event.speed, 320, 6)
            near(event.impulse, 10, 0.2)
        end
    end
    equal(table.concat(seen, " "), "sensorBegin sensorEnd begin hit end")
end)

test("queries", function()
    local world, ground, floor = t.floored()
    local body, shape = t.crate(world, 0, 100, { category = 2 })
    local hit = world:ray(0, 0, 0, 400)
    equal(hit.shape, shape)
    equal(hit.body, body)
    near(hit.y, 84, 0.01)
    near(hit.normalY, -1, 0.001)
    equal(world:ray(0, 0, 0, 400, { ignores = 2 }).shape, floor)
    equal(world:ray(0, 0, 0, 400, { skip = body }).body, ground)
    equal(world:ray(0, 0, 0, 10), nil)
    near(world:rayAll(0, 0, 0, 400)[2].distance, 200, 0.01)
    near(world:cast({ x = 100, y = 100, radius = 4 }, -200, 0).distance, 80, 0.1)
    near(world:nearest(30, 100, 50).x, 16, 0.01)
    equal(#world:overlap({ y = 150, width = 4, height = 120 }), 2)
    equal(#world:overlap({ x1 = 90, y1 = 0, x2 = 90, y2 = 205, radius = 1 }), 1)
    equal(world:overlapPoint(1, 101)[1].shape, shape)
    world:explode(-40, 100, 50, 0, 1)
    near(body:velocity(), 32, 0.1)
    local length = 0
    for x1, y1, x2, y2 in world:lines(-50, 50, 50, 150) do
        length = length + math.abs(x2 - x1) + math.abs(y2 - y1)
    end
    near(length, 128, 0.01)
end)

test("a hero walks up a slope, bumps a block and drops through a ledge", function()
    local world = clack.newWorld()
    local map = world:addBody({ type = "static" }):addTilemap({
        columns = 6, tileWidth = 16, tiles = { {}, { right = 1 }, { oneWay = true } },
        cells = {
            0, 0, 0, 0, 1, 1,
            0, 0, 0, 0, 0, 1,
            0, 0, 2, 1, 3, 1,
            1, 1, 1, 1, 0, 1,
        },
    })
    local body = world:addBody({ type = "kinematic", x = 8, y = 40 })
    local hero = body:addBox({ width = 8, height = 8 })
    hero:setMover()
    local vx, vy = 0, 0
    for _ = 1, 120 do
        vx, vy = hero:move(60, vy + 5, 1 / 60)
    end
    equal(vx, 0)
    equal(hero:wall(), map)
    near(select(4, hero:ground()), -1, 0.001)
    near(body:position(), 76, 0.5)
    hero:move(0, -900, 1 / 60)
    local column, row = map:tileOf((select(2, hero:ceiling())))
    equal(column * 10 + row, 51)
    map:setTile(column, row, 0)
    equal(map:tile(column, row), 0)
    equal(world:ray(72, 20, 72, -9, { skip = body }), nil)
    hero:move(0, 1800, 1 / 60)
    hero:drop()
    for _ = 1, 10 do
        hero:move(0, 100, 1 / 60)
    end
    equal(hero:ground(), nil)
end)

test("a ball falls into a crater, and a crate floats", function()
    local world = clack.newWorld()
    local ground = world:addBody({ type = "static" })
    local land = ground:addBitmap({ width = 200, height = 120 })
    land:fill({ x = 100, y = 90, width = 200, height = 60 })
    local ball = world:addBody({ x = 100, y = 40, angularDamping = 9 })
    ball:addCircle({ radius = 6 })
    local lake = ground:addField({ type = "water", x = 500, y = 200, width = 300, height = 200, density = 2, drag = 3 })
    local crate = t.crate(world, 500, 90)
    t.run(world, 300)
    near(select(2, ball:position()), 54, 0.5)
    near(select(2, crate:position()), 100, 0.5)
    land:carve({ x = 100, y = 60, radius = 24 })
    lake:setField({ type = "gravity", replacesGravity = true, gravityX = 60 })
    t.run(world, 60)
    near(select(2, ball:position()), 78, 1)
    near(crate:velocity(), 60, 2)
end)

test("a frame makes no garbage", function()
    local world = t.floored({ bodies = 101 })
    for i = 1, 100 do
        t.crate(world, 10 * i - 500, -40 * i, { hitEvents = true })
    end
    local function frame()
        local moved = 0
        world:step(1 / 30)
        for body, x in world:moved() do
            moved = moved + (body:pose() == x and 1 or 0)
        end
        for event in world:events() do
            event.bodyA:velocity()
        end
        return moved
    end
    collectgarbage("stop")
    for _ = 1, 40 do
        frame()
    end
    local before = collectgarbage("count")
    for _ = 1, 10 do
        equal(frame(), 100)
    end
    local after = collectgarbage("count")
    collectgarbage("restart")
    equal(after, before)
end)

test("walks allow the thing in hand to be destroyed", function()
    local world, ground = t.floored()
    for i = 1, 5 do
        t.crate(world, 40 * i, 0)
        ground:addPolygon({ points = { 0, 0, 9, 0, 0, 9 } })
    end
    local before, count = world:stats().bytes, 0
    for shape in ground:shapes() do
        shape:destroy()
        count = count + 1
    end
    assert(world:stats().bytes < before)
    for body in world:bodies() do
        body:destroy()
        count = count + 1
    end
    equal(count, 12)
    equal(world:shapes()(world), nil)
end)
