return {designs = require "fleet.designs"}
