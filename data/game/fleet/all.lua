return {designs = require "fleet.designs", merchants = require "fleet.merchants"}
