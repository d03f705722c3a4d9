---@meta clack
-- The reference of clack for Lua, for the Lua language server. A game does not load it.
-- Lengths are pixels, with y down. Angles are radians, and positive ones are clockwise. Time is in seconds.
-- Mass, force, torque and impulse are in kg, N, N m and N s. The C headers have each value's range.

---@alias clack.BodyType "static"|"kinematic"|"dynamic"
---@alias clack.Geometry clack.Circle|clack.Box|clack.Capsule|clack.Segment

---@alias clack.JointType
---| "revolute"
---| "prismatic"
---| "wheel"
---| "distance"
---| "rope"
---| "weld"
---| "mouse"
---| "motor"
---| "pulley"
---| "gear"
---| "ratchet"
---| "noCollide"

---@alias clack.EventType
---| "begin"
---| "end"
---| "hit"
---| "sensorBegin"
---| "sensorEnd"
---| "sleep"
---| "wake"
---| "shapeGone"
---| "jointGone"
---| "jointBroke"

---@class clack.WorldDef
---@field bodies? integer 64 by default. The other sizes follow from it.
---@field moving? integer bodies that are not static
---@field shapes? integer
---@field contacts? integer
---@field joints? integer
---@field events? integer
---@field pixelsPerMeter? number 32 by default
---@field gravityX? number by default, 10 m/s^2 down
---@field gravityY? number

---@class clack.Stats
---@field bytes integer of the block, and the geometry that its shapes borrow
---@field awake integer
---@field bodies integer this and the rest are the most that have been used at once
---@field moving integer
---@field shapes integer
---@field contacts integer
---@field joints integer
---@field events integer

---@class clack.BodyFlags
---@field fixedRotation? boolean
---@field bullet? boolean
---@field noSleep? boolean
---@field sleepEvents? boolean
---@field dropThrough? boolean

---@class clack.BodyDef: clack.BodyFlags
---@field type? clack.BodyType "dynamic" by default
---@field x? number
---@field y? number
---@field angle? number
---@field vx? number
---@field vy? number
---@field spin? number
---@field linearDamping? number
---@field angularDamping? number
---@field gravityScale? number
---@field topSpeed? number
---@field mass? number by default, from its shapes
---@field disabled? boolean
---@field asleep? boolean
---@field tag? integer

---@class clack.Material
---@field friction? number 0.6 by default, and the rest 0
---@field restitution? number
---@field rollingResistance? number
---@field surfaceSpeed? number
---@field kick? number

---Two shapes collide unless either ignores a category of the other, or they share a positive group.
---@class clack.Filter
---@field category? integer
---@field ignores? integer
---@field group? integer

---@class clack.ShapeFlags
---@field sensor? boolean
---@field massless? boolean
---@field oneWay? boolean
---@field contactEvents? boolean
---@field hitEvents? boolean
---@field goneEvent? boolean
---@field seesSensors? boolean

---@class clack.ShapeDef: clack.Material, clack.Filter, clack.ShapeFlags
---@field density? number 1 kg/m^2 by default
---@field tag? integer

---@class clack.Circle
---@field x? number the centre
---@field y? number
---@field radius number

---@class clack.Box
---@field x? number the centre
---@field y? number
---@field width number
---@field height number
---@field angle? number

---@class clack.Segment
---@field x1 number
---@field y1 number
---@field x2 number
---@field y2 number

---@class clack.Capsule: clack.Segment
---@field radius number

---@class clack.CircleDef: clack.Circle, clack.ShapeDef

---@class clack.BoxDef: clack.Box, clack.ShapeDef

---@class clack.SegmentDef: clack.Segment, clack.ShapeDef

---@class clack.CapsuleDef: clack.Capsule, clack.ShapeDef

---@class clack.PolygonDef: clack.ShapeDef
---@field points number[] x and y of 3 to 8 corners, in order round a convex outline

---@class clack.ChainDef: clack.ShapeDef
---@field points number[] x and y of each. Running to the right, it holds what comes from above.
---@field loop? boolean
---@field twoSided? boolean

---@class clack.Tile: clack.Material
---@field left? number with either it is a slope: its height at that side, from 0 to 1
---@field right? number
---@field sensor? boolean
---@field oneWay? boolean

---@class clack.TilemapDef: clack.ShapeDef
---@field cells integer[] tile ids, row by row from the top, where 0 is empty
---@field columns integer
---@field tileWidth number
---@field tileHeight? number
---@field tiles? table<integer, clack.Tile> by id; others are empty. Without it, all in `cells` or under 256 are solid.
---@field x? number the top left corner
---@field y? number

---@class clack.BitmapDef: clack.ShapeDef
---@field width integer
---@field height integer
---@field bits? string each row in whole bytes, with the leftmost pixel in the highest bit. Empty by default.
---@field x? number the top left corner
---@field y? number
---@field pixelSize? number

---@class clack.Field
---@field type "gravity"|"radialGravity"|"wind"|"water"
---@field gravityX? number
---@field gravityY? number
---@field pull? number toward the middle, and weaker beyond the surface
---@field surfaceRadius? number
---@field flowX? number
---@field flowY? number
---@field density? number
---@field drag? number
---@field replacesGravity? boolean

---@class clack.FieldDef: clack.Field, clack.Filter
---@field x? number of a circle or a box
---@field y? number
---@field radius? number
---@field width? number
---@field height? number
---@field angle? number
---@field contactEvents? boolean
---@field tag? integer

---@class clack.MoverDef
---@field maxSlope? number 0.9 by default
---@field snapDistance? number 4 by default
---@field stepHeight? number
---@field pushForce? number
---@field weight? number
---@field topDown? boolean

---@class clack.JointFlags
---@field collide? boolean
---@field limit? boolean
---@field motor? boolean
---@field stretch? boolean

---@class clack.JointDef: clack.JointFlags
---@field type clack.JointType
---@field a clack.Body
---@field b clack.Body
---@field x? number the anchor, in the world: by default at b, or at a for a distance, rope or pulley joint
---@field y? number
---@field x2? number the end on b, for those three
---@field y2? number
---@field axisX? number
---@field axisY? number
---@field lower? number either switches the limit on
---@field upper? number
---@field speed? number any switches the motor on
---@field maxForce? number
---@field maxTorque? number
---@field hertz? number
---@field dampingRatio? number
---@field groundX? number
---@field groundY? number
---@field groundX2? number
---@field groundY2? number
---@field ratio? number
---@field tooth? number
---@field breakForce? number
---@field breakTorque? number
---@field tag? integer

---One table serves every event of a world, so copy what you keep.
---@class clack.Event
---@field type clack.EventType
---@field shapeA? clack.Shape the sensor, in a sensor's event
---@field shapeB? clack.Shape
---@field bodyA? clack.Body
---@field bodyB? clack.Body
---@field joint? clack.Joint
---@field cell integer
---@field x number
---@field y number
---@field normalX number
---@field normalY number
---@field speed number
---@field impulse number

---@class clack.Query: clack.Filter
---@field sensors? boolean
---@field skipOneWay? boolean
---@field skip? clack.Body

---@class clack.Overlap
---@field shape clack.Shape
---@field body clack.Body
---@field cell integer

---@class clack.Hit: clack.Overlap
---@field x number
---@field y number
---@field normalX number
---@field normalY number
---@field fraction number
---@field distance number

---@class clack.World
---@field [string] any the game's own
local World = {}

---@param dt number
function World:step(dt) end

---Frees it now, where the collector would later.
function World:destroy() end

---@return string
function World:save() end

---@return integer
function World:hash() end

---@return clack.Stats
function World:stats() end

---@return number x, number y
function World:gravity() end

---@param x number
---@param y number
function World:setGravity(x, y) end

---@param speed number
---@param delay number
function World:setSleep(speed, delay) end

---@param substeps integer
function World:setSubsteps(substeps) end

---@param solves integer
function World:setWorkLimit(solves) end

---@param speed number
function World:setHitThreshold(speed) end

---@param speed number
function World:setBounceThreshold(speed) end

---@param def? clack.BodyDef
---@return clack.Body
function World:addBody(def) end

---@param def clack.JointDef
---@return clack.Joint
function World:addJoint(def) end

---Each awake body, with its x, y and angle.
---@return fun(): clack.Body, number, number, number
function World:moved() end

---@return fun(): clack.Body
function World:bodies() end

---@return fun(): clack.Shape
function World:shapes() end

---@return fun(): clack.Joint
function World:joints() end

---Takes the queued events, from the oldest.
---@return fun(): clack.Event
function World:events() end

---The outlines of shapes and joints in view.
---@param left number
---@param top number
---@param right number
---@param bottom number
---@return fun(): number, number, number, number
function World:lines(left, top, right, bottom) end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param query? clack.Query
---@return clack.Hit?
function World:ray(x1, y1, x2, y2, query) end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param query? clack.Query
---@return clack.Hit[]
function World:rayAll(x1, y1, x2, y2, query) end

---@param geometry clack.Geometry
---@param dx number
---@param dy number
---@param query? clack.Query
---@return clack.Hit?
function World:cast(geometry, dx, dy, query) end

---@param x number
---@param y number
---@param reach number
---@param query? clack.Query
---@return clack.Hit?
function World:nearest(x, y, reach, query) end

---@param geometry clack.Geometry
---@param query? clack.Query
---@return clack.Overlap[]
function World:overlap(geometry, query) end

---@param x number
---@param y number
---@param query? clack.Query
---@return clack.Overlap[]
function World:overlapPoint(x, y, query) end

---@param x number
---@param y number
---@param radius number
---@param falloff number
---@param impulse number
---@param query? clack.Query
function World:explode(x, y, radius, falloff, impulse, query) end

---@class clack.Body
---@field [string] any the game's own
local Body = {}

---Whether it still exists.
---@return boolean
function Body:isValid() end

---@return clack.World
function Body:world() end

function Body:destroy() end

---A number of the game's own, which a save keeps.
---@return integer
function Body:tag() end

---@param tag integer
function Body:setTag(tag) end

---@param def clack.CircleDef
---@return clack.Shape
function Body:addCircle(def) end

---@param def clack.BoxDef
---@return clack.Shape
function Body:addBox(def) end

---@param def clack.CapsuleDef
---@return clack.Shape
function Body:addCapsule(def) end

---@param def clack.SegmentDef
---@return clack.Shape
function Body:addSegment(def) end

---@param def clack.PolygonDef
---@return clack.Shape
function Body:addPolygon(def) end

---@param def clack.ChainDef
---@return clack.Shape
function Body:addChain(def) end

---@param def clack.TilemapDef
---@return clack.Shape
function Body:addTilemap(def) end

---@param def clack.BitmapDef
---@return clack.Shape
function Body:addBitmap(def) end

---@param def clack.FieldDef
---@return clack.Shape
function Body:addField(def) end

---@return fun(): clack.Shape
function Body:shapes() end

---@return clack.BodyType
function Body:type() end

---@param type clack.BodyType
function Body:setType(type) end

---@param flags clack.BodyFlags
function Body:setFlags(flags) end

---@param enabled boolean
function Body:setEnabled(enabled) end

---@return number x, number y, number angle
function Body:pose() end

---@return number x, number y
function Body:position() end

---@return number
function Body:angle() end

---Of its mass.
---@return number x, number y
function Body:center() end

---Puts it there, without passing through what lies between.
---@param x number
---@param y number
---@param angle number
function Body:setPose(x, y, angle) end

---@param x number
---@param y number
function Body:setPosition(x, y) end

---Gives it the velocity that brings it there in that time.
---@param x number
---@param y number
---@param angle number
---@param dt number
function Body:moveTo(x, y, angle, dt) end

---@param x number
---@param y number
---@return number x, number y
function Body:toWorld(x, y) end

---@param x number
---@param y number
---@return number x, number y
function Body:toLocal(x, y) end

---@return number x, number y
function Body:velocity() end

---@param x number
---@param y number
---@return number x, number y
function Body:velocityAt(x, y) end

---@param x number
---@param y number
function Body:setVelocity(x, y) end

---@return number
function Body:spin() end

---@param spin number
function Body:setSpin(spin) end

---@param x number
---@param y number
function Body:applyForce(x, y) end

---@param x number
---@param y number
---@param pointX number
---@param pointY number
function Body:applyForceAt(x, y, pointX, pointY) end

---@param torque number
function Body:applyTorque(torque) end

---@param x number
---@param y number
function Body:applyImpulse(x, y) end

---@param x number
---@param y number
---@param pointX number
---@param pointY number
function Body:applyImpulseAt(x, y, pointX, pointY) end

---@param impulse number
function Body:applyAngularImpulse(impulse) end

---@param linear number
---@param angular number
function Body:setDamping(linear, angular) end

---@param scale number
function Body:setGravityScale(scale) end

---@param speed number
function Body:setTopSpeed(speed) end

---@return number
function Body:mass() end

---@param mass number
function Body:setMass(mass) end

---@return boolean
function Body:isAwake() end

---@param awake boolean
function Body:setAwake(awake) end

---@class clack.Shape
---@field [string] any the game's own
local Shape = {}

---Whether it still exists.
---@return boolean
function Shape:isValid() end

---@return clack.World
function Shape:world() end

function Shape:destroy() end

---A number of the game's own, which a save keeps.
---@return integer
function Shape:tag() end

---@param tag integer
function Shape:setTag(tag) end

---@return clack.Body
function Shape:body() end

---Its form, such as "box", and the fields that would make it.
---@return string form, table fields
function Shape:geometry() end

---@return number left, number top, number right, number bottom
function Shape:bounds() end

---@param density number
function Shape:setDensity(density) end

---A field that is left out takes its default.
---@param material clack.Material
function Shape:setMaterial(material) end

---@param filter clack.Filter
function Shape:setFilter(filter) end

---@param flags clack.ShapeFlags
function Shape:setFlags(flags) end

---@param field clack.Field
function Shape:setField(field) end

---Columns and rows count from 1.
---@param column integer
---@param row integer
---@return integer
function Shape:tile(column, row) end

---@param column integer
---@param row integer
---@param id integer
function Shape:setTile(column, row, id) end

---@param cell integer
---@return integer column, integer row
function Shape:tileOf(cell) end

---Clears a bitmap's pixels, by geometry in the world's space.
---@param geometry clack.Geometry
function Shape:carve(geometry) end

---@param geometry clack.Geometry
function Shape:fill(geometry) end

---Makes a character of a box, capsule or circle on a kinematic body.
---@param def? clack.MoverDef
function Shape:setMover(def) end

---Walks the character, and returns what is left of its velocity.
---@param vx number
---@param vy number
---@param dt number
---@return number vx, number vy
function Shape:move(vx, vy, dt) end

---The next move leaves the one-way shape underfoot.
function Shape:drop() end

---@return clack.Shape? shape, integer cell, number normalX, number normalY
function Shape:ground() end

---@return clack.Shape? shape, integer cell, number normalX, number normalY
function Shape:wall() end

---@return clack.Shape? shape, integer cell
function Shape:ceiling() end

---@return clack.Shape? shape, integer cell
function Shape:crusher() end

---@class clack.Joint
---@field [string] any the game's own
local Joint = {}

---Whether it still exists.
---@return boolean
function Joint:isValid() end

---@return clack.World
function Joint:world() end

function Joint:destroy() end

---A number of the game's own, which a save keeps.
---@return integer
function Joint:tag() end

---@param tag integer
function Joint:setTag(tag) end

---@return clack.JointType
function Joint:type() end

---@return clack.Body a, clack.Body b
function Joint:bodies() end

---@return number x, number y, number x2, number y2
function Joint:anchors() end

---@return number
function Joint:angle() end

---@return number
function Joint:translation() end

---@return number
function Joint:speed() end

---@return number
function Joint:spin() end

---@return number x, number y
function Joint:force() end

---@return number
function Joint:torque() end

---@return number
function Joint:motorLoad() end

---@param flags clack.JointFlags
function Joint:setFlags(flags) end

---@param lower number
---@param upper number
function Joint:setLimit(lower, upper) end

---@param speed number
---@param maxEffort number
function Joint:setMotor(speed, maxEffort) end

---@param hertz number
---@param dampingRatio number
function Joint:setSpring(hertz, dampingRatio) end

---@param rest number
function Joint:setRest(rest) end

---For a mouse or motor joint.
---@param maxForce number
---@param maxTorque number
function Joint:setStrength(maxForce, maxTorque) end

---@param force number
---@param torque number
function Joint:setBreak(force, torque) end

---For a rope.
---@param lower number
---@param upper number
function Joint:setRange(lower, upper) end

---For a gear.
---@param ratio number
function Joint:setRatio(ratio) end

---For a mouse joint.
---@param x number
---@param y number
function Joint:setTarget(x, y) end

---For a motor joint.
---@param x number
---@param y number
---@param angle number
function Joint:setOffset(x, y, angle) end

---@class clack
---@field warn fun(text: string) hears once of each kind of loss in a world's steps; `print` by default
local module = { classes_ = { world = World, body = Body, shape = Shape, joint = Joint } }

---@param def? clack.WorldDef
---@return clack.World
function module.newWorld(def) end

---@param save string
---@return clack.World? world, string? complaint
function module.load(save) end

clack = module
return module
