---@meta
-- Vectors with operators. They are lists of three numbers, so every call takes them, and they keep their methods in saved
-- tables. A plain `{x, y, z}` will do as the other operand. Whole numbers stay whole as they do in Lua's own arithmetic.

---`*`, `/`, `//` and `%` take a number, or a vector part by part. `==` compares the parts. Operators and methods make a new one.
---@class unmoor.Vec
---@field [integer] number
---@field x number The same as `[1]`.
---@field y number The same as `[2]`.
---@field z number The same as `[3]`.
---@operator add(unmoor.Vector): unmoor.Vec
---@operator sub(unmoor.Vector): unmoor.Vec
---@operator mul(number|unmoor.Vector): unmoor.Vec
---@operator div(number|unmoor.Vector): unmoor.Vec
---@operator idiv(number|unmoor.Vector): unmoor.Vec
---@operator mod(number|unmoor.Vector): unmoor.Vec
---@operator unm: unmoor.Vec
local Vec = {}

---Makes a vector from three numbers, or copies one.
---@param x number
---@param y number
---@param z number
---@return unmoor.Vec
---@overload fun(p: unmoor.Vector): unmoor.Vec
function unmoor.vec(x, y, z) end

---@return number
function Vec:length() end

---@param other unmoor.Vector
---@return number
function Vec:distance(other) end

---@param other unmoor.Vector
---@return number
function Vec:dot(other) end

---@param other unmoor.Vector
---@return unmoor.Vec
function Vec:cross(other) end

---@return unmoor.Vec direction Of length 1, or zero if the vector is.
function Vec:normalized() end

---@return unmoor.Vec cell The one that holds this position.
function Vec:floor() end

---@return unmoor.Vec
function Vec:round() end

---@param other unmoor.Vector
---@param share number 0 gives this one, and 1 the other.
---@return unmoor.Vec
function Vec:lerp(other, share) end

---@param axis unmoor.Vector
---@param radians number Anticlockwise, as seen from where the axis points to.
---@return unmoor.Vec
function Vec:rotated(axis, radians) end

---@param other unmoor.Vector
---@return number radians From 0 to π.
function Vec:angle(other) end
