-- A crane. Left and right move the trolley, the crank works the winch, and A takes a crate or lets it go.
import "clack"

local gfx <const> = playdate.graphics
local DT <const> = 1 / 30
local RAIL <const>, TROLLEY_SPEED <const>, SHORTEST <const>, LONGEST <const> = 20, 60, 20, 200

local world = clack.newWorld({ bodies = 12 })

local ground = world:addBody({ type = "static" })
ground:addBox({ x = 100, y = 220, width = 200, height = 40 })
ground:addChain({ points = { 0, 0, 0, 240, 400, 240, 400, 0 } })
ground:addField({ type = "water", x = 300, y = 222, width = 200, height = 36, density = 4, drag = 3 })

local barge = world:addBody({ x = 310, y = 200 })
barge:addBox({ width = 150, height = 16 })

local crates = {}
for i = 1, 3 do
    crates[i] = world:addBody({ x = 30 + 40 * i, y = 190 })
    crates[i]:addBox({ width = 20, height = 20 })
    crates[i].isCrate = true
end

local trolley = world:addBody({ type = "kinematic", x = 70, y = RAIL })
trolley:addBox({ width = 24, height = 8 })
local hook = world:addBody({ x = 70, y = RAIL + SHORTEST, mass = 0.5, linearDamping = 0.5, fixedRotation = true })
hook:addCircle({ radius = 4 })
local length = SHORTEST
local rope = world:addJoint({ type = "rope", a = trolley, b = hook, upper = length })
local grip ---@type clack.Joint?

local function takeOrLetGo()
    if grip then
        grip:destroy()
        grip = nil
        return
    end
    local x, y = hook:position()
    local near = world:nearest(x, y, 10, { skip = hook })
    if near and near.body.isCrate then
        grip = world:addJoint({ type = "revolute", a = hook, b = near.body, x = x, y = y })
    end
end

local function drive()
    local x, speed = trolley:position(), 0
    if playdate.buttonIsPressed(playdate.kButtonLeft) and x > 20 then speed = -TROLLEY_SPEED end
    if playdate.buttonIsPressed(playdate.kButtonRight) and x < 380 then speed = TROLLEY_SPEED end
    trolley:setVelocity(speed, 0)
    length = math.max(SHORTEST, math.min(length + playdate.getCrankChange() / 6, LONGEST))
    rope:setRange(0, length)
    if playdate.buttonJustPressed(playdate.kButtonA) then takeOrLetGo() end
end

local function cratesOnBarge()
    local count = 0
    for _, crate in ipairs(crates) do
        local x, y = barge:toLocal(crate:position())
        if not grip and math.abs(x) < 75 and y < 0 and y > -60 then count = count + 1 end
    end
    return count
end

function playdate.update()
    drive()
    world:step(DT)
    gfx.clear()
    for x1, y1, x2, y2 in world:lines(0, 0, 400, 240) do
        gfx.drawLine(x1, y1, x2, y2)
    end
    gfx.drawText("On the barge: " .. cratesOnBarge(), 250, 30)
end
